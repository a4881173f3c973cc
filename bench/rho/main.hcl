# Table 3 of Mi et al. 2018: each donor's best ρ on dev.tsv is carried to test.tsv.
variable "data" { type = path }
module "dev" {
  source = "../uyghur"
  sweep {
    donor = ["ara", "cmn", "fas", "rus"]
    rho   = [0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95]
  }
  data   = var.data
  gold   = "${var.data}/uyghur/dev.tsv"
  method = "mi2018"
  donors = [sweep.donor]
  rho    = sweep.rho
}
module "test" {
  source   = "../uyghur"
  for_each = best(module.dev, "f1", { by = "donor" })
  data     = var.data
  method   = "mi2018"
  donors   = [each.key]
  rho      = each.value.sweep.rho
}
output "dev" { value = table(module.dev, "precision", "recall", "f1") }
output "test" { value = table(module.test, "rho", "precision", "recall", "f1") }
