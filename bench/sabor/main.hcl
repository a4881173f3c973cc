# Is this word a Spanish loan? The ten official folds of SaBor (Miller and List
# 2023), with languages pooled.
#
#   etymon run bench/sabor --var data=DIR

variable "data" {
  type        = path
  description = "The folder that holds sabor/splits."
}

variable "prior" {
  type        = path
  default     = null
  description = "A prior of the detector that has not seen the families to be scored. The embedded one has seen these words."
}

variable "development" {
  type        = list(string)
  default     = ["Mapudungun", "Yaqui", "ZinacantanTzotzil"]
  description = "The languages that the method's settings were chosen on."
}

stage "wordlist_read" "list" {
  wordlist = [for fold in range(10) : "${var.data}/sabor/splits/CV10-fold-0${fold}-test.tsv"]
  donor    = "Spanish"
  folds    = "files"

  all_sourced = true # the protocol counts every other word as a negative
}

stage "wordlist_detect" "loans" {
  forms     = stage.list.forms
  donor     = stage.list.donor
  prior     = var.prior
  ablations = ["donor", "sounds+relatives", "sounds+relatives+donor"]
}

stage "wordlist_detect" "unaided" {
  forms      = stage.list.forms
  donor      = stage.list.donor
  prior      = var.prior
  use_labels = false
}

stage "wordlist_score" "scored" {
  forms     = stage.list.forms
  origins   = stage.loans.origins
  ablations = merge(stage.loans.ablations, { no_labels = stage.unaided.origins })
  average   = "folds"
}

stage "wordlist_score" "held_out" {
  enabled   = length(setsubtract(stage.list.languages, concat(var.development, ["Spanish"]))) > 0
  forms     = stage.list.forms
  origins   = stage.loans.origins
  ablations = merge(stage.loans.ablations, { no_labels = stage.unaided.origins })
  average   = "folds"
  except    = var.development
}

output "origins" { value = stage.loans.origins }
output "scores" { value = stage.scored.scores }
output "held_out" { value = stage.held_out.scores }
output "languages" { value = stage.scored.languages }
output "f1" { value = stage.scored.f1 }
