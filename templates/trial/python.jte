import dlt

@dlt.table
def orders():
    return spark.read.table("landing.orders")

@dlt.table
def large_orders():
    return spark.sql("SELECT LIVE.orders.id FROM LIVE.orders WHERE amount > 1000")
