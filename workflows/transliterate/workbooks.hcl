# A spreadsheet takes a cell of TSV such as -benki for a formula, so it gets workbooks.

stage "workbook" "predictions_workbook" {
  enabled = local.predictions != null
  table   = local.predictions
}

output "predictions_xlsx" {
  value       = stage.predictions_workbook.workbook
  file        = "predictions"
  description = "The predictions as a workbook, to open in a spreadsheet."
}
