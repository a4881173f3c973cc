# The scores of one donor, when it is the only one, as bench/rho sweeps them.

variable "rho" {
  type        = number
  default     = 0.5
  description = "As in builtin/loanwords."
}

stage "loan_score" "sole" {
  enabled   = length(var.donors) == 1
  recipient = "uig"
  origins   = module.loanwords.origins
  gold      = local.gold
}

output "rho" { value = length(var.donors) == 1 ? var.rho : null }
output "precision" { value = try(stage.sole.values["${var.donors[0]}_precision"], null) }
output "recall" { value = try(stage.sole.values["${var.donors[0]}_recall"], null) }
output "f1" { value = try(stage.sole.values["${var.donors[0]}_f1"], null) }
