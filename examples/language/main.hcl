# Finds Kazakh and English loans in Russian. The folder languages/kaz describes
# Kazakh with tables and rules alone, and takes the place of the built-in pack.
#
#   etymon run examples/language
#   etymon lang kaz кітабымыз --trace --workflow examples/language
#
# The word lists and labels in data/ are small and model-labelled.

variable "lexicons" {
  type        = map(list(path))
  description = "A word list for each donor."
  default = {
    eng = ["data/english.txt"]
    kaz = ["data/kazakh.txt"]
  }
}

module "loans" {
  source    = "builtin/loanwords"
  recipient = "rus"
  lexicons  = var.lexicons
  labels    = "data/labels.tsv"
  words     = "data/words.txt"
}

output "origins" {
  value       = module.loans.origins
  description = "Each word's origin and etymon."
}
