spark_catalog: spark_catalog
pipelines:
  - name: shop
    sources: [transformations/**]
    catalog: spark_catalog
    schema: default
    mode: legacy
