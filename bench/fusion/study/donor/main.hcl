# Gives one donor's measures a row of their own in a table.

variable "quality" {}

output "quality" { value = var.quality }
