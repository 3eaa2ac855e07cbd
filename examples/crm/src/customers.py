# Databricks notebook source
import dlt

from change_feeds import keep_current

# COMMAND ----------

for entity, key in [("customers", "customer_id"), ("addresses", "address_id")]:
    keep_current(spark, entity, key)

# COMMAND ----------


@dlt.table(comment="Customers who agreed to be written to")
def reachable_customers():
    return dlt.read("customers").where("accepts_mail").join(dlt.read("addresses"), "customer_id")
