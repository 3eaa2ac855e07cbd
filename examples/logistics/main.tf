variable "catalog" {
  type    = string
  default = "main"
}

variable "partner_catalog" {
  type        = string
  description = "The catalog shared with the carriers. The deployment sets it."
}

locals {
  code = "/Shared/shop/logistics/notebooks"
}

resource "databricks_pipeline" "inventory" {
  name    = "inventory"
  catalog = var.catalog
  target  = "warehouse"

  library {
    notebook {
      path = "${local.code}/inventory"
    }
  }
}

resource "databricks_pipeline" "shipments" {
  name    = "shipments"
  catalog = var.partner_catalog
  target  = "delivery"

  library {
    notebook {
      path = "${local.code}/shipments"
    }
  }
}
