# A spreadsheet takes a cell of TSV such as -benki for a formula, so it gets workbooks.

stage "workbook" "origins_workbook" {
  table = stage.loans.origins
}

output "origins_xlsx" {
  value       = stage.origins_workbook.workbook
  file        = "origins"
  description = "The origins as a workbook, to open in a spreadsheet."
}
