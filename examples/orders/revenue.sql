-- Databricks notebook source
-- MAGIC %md
-- MAGIC # Revenue
-- MAGIC Paid orders in euros, by day and by country.

-- COMMAND ----------

-- DBTITLE 1,Order totals
CREATE TEMPORARY LIVE VIEW `staging.order_totals` AS
SELECT
  LIVE.paid_orders.order_id,
  customer_id,
  order_date,
  currency,
  sum(l.quantity * l.unit_price) AS total
FROM LIVE.paid_orders
JOIN LIVE.order_lines l ON l.order_id = LIVE.paid_orders.order_id
GROUP BY ALL

-- COMMAND ----------

-- DBTITLE 1,Daily revenue
CREATE OR REFRESH LIVE TABLE daily_revenue (
  CONSTRAINT not_negative EXPECT (revenue_eur >= 0)
)
COMMENT 'Revenue in euros at the rate of the day' AS
SELECT t.order_date, sum(t.total * r.to_eur) AS revenue_eur
FROM LIVE.`staging.order_totals` t
JOIN reference.fx_rates r ON r.currency = t.currency AND r.day = t.order_date
GROUP BY t.order_date

-- COMMAND ----------

-- DBTITLE 1,Orders by country
CREATE OR REFRESH LIVE TABLE orders_by_country AS
SELECT c.country, count(*) AS orders
FROM LIVE.`staging.order_totals` t
JOIN main.crm.customers c USING (customer_id)
GROUP BY c.country
