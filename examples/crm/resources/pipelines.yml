resources:
  pipelines:
    customers:
      name: customers
      catalog: ${var.catalog}
      target: crm
      serverless: true
      libraries:
        - notebook:
            path: ../src/customers.py

    campaigns:
      name: campaigns
      catalog: ${var.catalog}
      schema: marketing
      serverless: true
      libraries:
        - file:
            path: ../src/campaigns.sql
        - file:
            path: ../src/audiences.py
