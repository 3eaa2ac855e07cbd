bundle:
  name: crm

include:
  - resources/*.yml

variables:
  catalog:
    description: The catalog that the pipelines publish to

targets:
  prod:
    default: true
    mode: production
    variables:
      catalog: main
