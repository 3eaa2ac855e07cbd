-- Databricks notebook source
CREATE OR REFRESH STREAMING LIVE TABLE stock_movements (
  CONSTRAINT known_product EXPECT (product_id IS NOT NULL) ON VIOLATION DROP ROW
)
AS SELECT * FROM cloud_files('/Volumes/main/landing/scanners', 'csv', map('header', 'true'))

-- COMMAND ----------

CREATE OR REFRESH LIVE TABLE stock_levels AS
SELECT product_id, site, sum(quantity) AS on_hand
FROM LIVE.stock_movements
GROUP BY product_id, site

-- COMMAND ----------

CREATE OR REFRESH LIVE TABLE products_to_reorder AS
SELECT s.product_id, s.site, p.reorder_at - s.on_hand AS shortfall
FROM LIVE.stock_levels s
JOIN main.reference.products p USING (product_id)
WHERE s.on_hand < p.reorder_at
