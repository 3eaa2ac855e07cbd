-- Databricks notebook source
CREATE OR REFRESH STREAMING LIVE TABLE postings
AS SELECT * FROM cloud_files('dbfs:/mnt/erp/postings', 'parquet')

-- COMMAND ----------

CREATE OR REFRESH LIVE TABLE monthly_balances AS
SELECT a.account_name, date_trunc('MONTH', p.posted_on) AS month, sum(p.amount) AS balance
FROM LIVE.postings p
JOIN hive_metastore.reference.accounts a USING (account_id)
GROUP BY ALL
