import dlt
from pyspark.sql import functions as F


@dlt.table(comment="Every order")
def orders():
    return spark.sql("""
        SELECT * FROM VALUES (1, 'DE', 30, 'PAID'), (2, 'DE', 12, 'PAID'), (3, 'FR', 25, 'PAID'), (4, 'FR', 99, 'OPEN')
        AS t(id, country, amount, status)
    """)


@dlt.view(name="staging.paid")
def paid():
    return dlt.read("orders").where("status = 'PAID'")


@dlt.table
def large_orders():
    return spark.sql("SELECT LIVE.orders.id FROM LIVE.orders WHERE amount > 26")


@dlt.table
def revenue():
    return dlt.read("staging.paid").groupBy("country").agg(F.sum("amount").alias("total"))


@dlt.table
def order_log():
    return dlt.read_stream("orders").select("id")
