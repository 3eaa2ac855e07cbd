# Both look at the whole repository: a change in one file can break a reader in another.
- id: dpm-scan
  name: dpm scan
  description: Reports what would break when a Databricks pipeline moves to the default publishing mode.
  entry: dpm scan
  language: script
  files: (?i)\.(sql|py|ipynb|dbc|ya?ml|tf|tfvars|json)$
  pass_filenames: false
  require_serial: true
- id: dpm-fix
  name: dpm fix
  description: Writes the safe fixes that are valid in both publishing modes.
  entry: dpm fix
  language: script
  files: (?i)\.(sql|py|ipynb|dbc|ya?ml|tf|tfvars|json)$
  pass_filenames: false
  require_serial: true
