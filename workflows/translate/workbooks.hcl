# A spreadsheet takes a cell of TSV such as -benki for a formula, so it gets workbooks.

stage "workbook" "dictionary_workbook" {
  enabled = stage.loans.dictionary != null
  table   = stage.loans.dictionary
}

output "dictionary_xlsx" {
  value       = stage.dictionary_workbook.workbook
  file        = "dictionary"
  description = "The dictionary as a workbook, to open in a spreadsheet."
}
