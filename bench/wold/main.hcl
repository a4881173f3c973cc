# Is this word borrowed? Ten folds in each language of the World Loanword
# Database (Haspelmath and Tadmor 2009), as in Miller et al. 2020.
#
#   etymon run bench/wold --var data=DIR

variable "data" {
  type        = path
  description = "The folder that holds wold/forms.tsv."
}

variable "folds" {
  type        = string
  default     = "fold"
  description = "The column of folds: fold is random, and form_fold keeps equal forms together."
}

variable "development" {
  type = list(string)
  default = [
    "Archi", "Dutch", "Hawaiian", "Kanuri", "Mapudungun", "Oroqen",
    "Saramaccan", "SeliceRomani", "Swahili", "WhiteHmong", "Yaqui", "ZinacantanTzotzil",
  ]
  description = "The languages that the method's settings were chosen on."
}

stage "wordlist_read" "list" {
  wordlist = "${var.data}/wold/forms.tsv"
  folds    = var.folds
}

# The evidence prior was learned from these very words, so it is left out.
# sounds+relatives is the form alone.
stage "wordlist_detect" "loans" {
  forms     = stage.list.forms
  evidence  = "sounds+relatives+meaning+neighbours"
  ablations = ["sounds", "sounds+relatives", "sounds+relatives+meaning"]
}

stage "wordlist_score" "scored" {
  forms     = stage.list.forms
  origins   = stage.loans.origins
  ablations = stage.loans.ablations
  average   = "languages"
}

stage "wordlist_score" "held_out" {
  enabled   = length(setsubtract(stage.list.languages, var.development)) > 0
  forms     = stage.list.forms
  origins   = stage.loans.origins
  ablations = stage.loans.ablations
  average   = "languages"
  except    = var.development
}

output "origins" { value = stage.loans.origins }
output "scores" { value = stage.scored.scores }
output "held_out" { value = stage.held_out.scores }
output "languages" { value = stage.scored.languages }
output "f1" { value = stage.scored.f1 }
