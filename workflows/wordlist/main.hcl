# Finds the loanwords in a comparative word list: CLDF, LingPy, or a table.
#
# It needs no labels. If the list has some, it learns from them, and judges each
# labelled word without the labels of its fold. With donors, it also proposes etymons.
#
#   etymon run builtin/wordlist --var wordlist=cldf --var donor=Spanish

variable "wordlist" {
  type        = list(path)
  description = "A CLDF dataset (its folder, metadata file or zip archive), a LingPy word list, or a table with the columns language, concept and form, and perhaps id, segments and borrowed."
}

variable "donor" {
  type        = string
  default     = null
  description = "A language of the list, by ID, name or code. Only its loans are then sought."
}

variable "donors" {
  type        = list(string)
  default     = []
  description = "Several donors. One that the list lacks takes its words from the catalogue, and is matched by their English glosses."
}

variable "folds" {
  type        = string
  default     = "10"
  description = "A number of folds for cross-validation, the heading of a column that names them, or \"files\" to make each file a fold."
}

variable "evidence" {
  type        = string
  default     = "all"
  description = "The evidence to weigh: all, or some of sounds, relatives, meaning, neighbours, donor and prior, joined by +."
}

variable "threshold" {
  type        = number
  default     = 0
  description = "The least probability of a word that is called borrowed. With 0, it is chosen for the best expected F1 in each language."
}

variable "use_labels" {
  type        = bool
  default     = true
  description = "Whether to learn from the list's labels. If not, they only score the answers."
}

stage "wordlist_read" "list" {
  # A CLDF metadata file stands for its folder.
  wordlist = [for file in var.wordlist : try(endswith(file, "metadata.json"), false) ? "${trimsuffix(file, basename(file))}." : file]
  donor    = var.donor
  donors   = var.donors
  folds    = var.folds
}

stage "lexicon" "lexicon" {
  for_each = stage.list.outside
  language = each.key
  files    = lexicons(each.key)
}

stage "wordlist_detect" "loans" {
  forms     = stage.list.forms
  donors    = stage.list.donors
  lexicons  = { for code, lexicon in stage.lexicon : code => lexicon.lexicon }
  evidence  = var.evidence
  threshold = var.threshold

  use_labels = var.use_labels
  languages = {
    for name, code in merge(stage.list.codes, { for code in stage.list.outside : code => code }) :
    name => code if contains(catalogue(), code) || contains(stage.list.spelt, name)
  }
}

stage "wordlist_score" "scored" {
  enabled = stage.list.labelled > 0
  forms   = stage.list.forms
  origins = stage.loans.origins
}

output "origins" {
  value       = stage.loans.origins
  description = "For each word: id, borrowed, probability and etymon, then its language, concept, form, label and donor."
}

output "borrowings" {
  value       = stage.loans.borrowings
  description = "The loans as a CLDF BorrowingTable."
}

output "scores" {
  value       = stage.scored.scores
  description = "F1, precision and recall against the list's labels, if it has any."
}

output "languages" {
  value       = stage.scored.languages
  description = "The same scores for each language."
}
