# Unassimilated borrowings in Spanish newspapers: COALAS (Álvarez-Mellado and
# Lignos 2022). It learns from training.conll alone. docs/tagging.md has the figures.
#
#   etymon run bench/coalas --var data=DIR

variable "data" {
  type        = path
  description = "The folder that holds coalas/."
}

variable "part" {
  type        = string
  default     = "test"
  description = "The part to tag and score: test or dev."
}

variable "method" {
  type        = string
  default     = "default"
  description = "As in builtin/tag."
}

variable "augment" {
  type        = string
  default     = "false"
  description = "As in builtin/tag."
}

variable "donors" {
  type        = list(string)
  default     = []
  description = "Languages whose lexicons are added from the catalogue."
}

locals { folder = "${var.data}/coalas" }

module "tag" {
  source  = "builtin/tag"
  method  = var.method
  augment = var.augment
  donors  = var.donors
  train   = "${local.folder}/training.conll"
  dev     = [for file in ["${local.folder}/dev.conll"] : file if contains(["fusion", "bilstm_cnn"], var.method)]
  text    = "${local.folder}/${var.part}.conll"
  gold    = "${local.folder}/${var.part}.conll"
  lexicons = {
    eng = "${local.folder}/american-english"
    spa = "${local.folder}/spanish"
  }
}

output "tagged" { value = module.tag.tagged }
output "scores" { value = module.tag.scores }
