import dlt


@dlt.table(comment="Customers who clicked in any campaign")
def engaged_customers():
    clicks = dlt.read("mail_events").where("kind = 'click'")
    return spark.read.table("main.crm.reachable_customers").join(clicks, "customer_id", "left_semi")
