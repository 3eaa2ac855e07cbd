-- Databricks notebook source
CREATE OR REFRESH STREAMING LIVE TABLE tracking_events
AS SELECT * FROM cloud_files('/Volumes/main/landing/carriers', 'json')

-- COMMAND ----------

CREATE OR REFRESH LIVE TABLE delivery_times AS
SELECT o.order_id, e.carrier, datediff(max(e.happened_at), o.order_date) AS days
FROM LIVE.tracking_events e
JOIN main.sales.paid_orders o USING (order_id)
WHERE e.status = 'DELIVERED'
GROUP BY o.order_id, o.order_date, e.carrier
