import dlt


def keep_current(spark, entity, key):
    """Keeps the table `entity` equal to the CRM's, from its change feed."""

    @dlt.view(name=f"{entity}_changes")
    def changes():
        return spark.readStream.table(f"main.landing.crm_{entity}")

    dlt.create_streaming_table(entity)
    dlt.apply_changes(target=entity, source=f"{entity}_changes", keys=[key], sequence_by="changed_at")
