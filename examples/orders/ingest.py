import dlt
from pyspark.sql import functions as F

landing = spark.conf.get("landing")


def arriving(folder):
    return (
        spark.readStream.format("cloudFiles")
        .option("cloudFiles.format", "json")
        .load(f"{landing}/{folder}")
        .withColumn("ingested_at", F.current_timestamp())
    )


@dlt.table(comment="Orders as the shop exports them")
def raw_orders():
    return arriving("orders")


@dlt.table(comment="One row for each product in an order")
@dlt.expect_or_drop("positive_quantity", "quantity > 0")
def order_lines():
    return arriving("order_lines")


@dlt.table(comment="Orders that were paid for")
@dlt.expect_or_fail("has_id", "order_id IS NOT NULL")
def paid_orders():
    return dlt.read_stream("raw_orders").where(F.col("status") == "PAID")


@dlt.table(comment="The size of each basket")
def basket_sizes():
    return spark.sql("""
        SELECT LIVE.order_lines.order_id, sum(quantity) AS items
        FROM LIVE.order_lines
        GROUP BY order_id
    """)
