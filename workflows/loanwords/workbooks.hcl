# A spreadsheet takes a cell of TSV such as -benki for a formula, so it gets workbooks.

stage "workbook" "origins_workbook" {
  enabled = local.origins != null
  table   = local.origins
}

output "origins_xlsx" {
  value       = stage.origins_workbook.workbook
  file        = "origins"
  description = "The origins as a workbook, to open in a spreadsheet."
}

stage "workbook" "dictionary_workbook" {
  enabled = stage.extended.dictionary != null
  table   = stage.extended.dictionary
}

output "dictionary_xlsx" {
  value       = stage.dictionary_workbook.workbook
  file        = "dictionary"
  description = "The dictionary as a workbook, to open in a spreadsheet."
}
