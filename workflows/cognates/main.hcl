# Finds the cognate sets of a comparative word list, aligns them, gathers their
# sound correspondences, and marks the words that look borrowed.
#
# It needs no labels or settings. If the list has cognate judgements of its own,
# they score the result.
#
#   etymon run builtin/cognates --var wordlist=cldf

variable "wordlist" {
  type        = list(path)
  description = "A CLDF dataset (its folder, metadata file or zip archive), a LingPy word list, or a table with the columns language, concept and form, and perhaps id, segments, family and cogid."
}

variable "use_judgements" {
  type        = bool
  default     = false
  description = "Whether to keep the cognate sets that the list has, and judge only the other words."
}

variable "threshold" {
  type        = number
  default     = 0.35
  description = "The mean probability at which two groups of words make one set. A higher one gives smaller and surer sets."
}

stage "wordlist_read" "list" {
  # A CLDF metadata file stands for its folder.
  wordlist    = [for file in var.wordlist : try(endswith(file, "metadata.json"), false) ? "${trimsuffix(file, basename(file))}." : file]
  skip_labels = true
}

stage "cognate_find" "sets" {
  forms          = stage.list.forms
  languages      = { for name, code in stage.list.codes : name => code if contains(catalogue(), code) || contains(stage.list.spelt, name) }
  threshold      = var.threshold
  use_judgements = var.use_judgements
}

stage "cognate_patterns" "patterns" {
  cognates = stage.sets.cognates
}

stage "cognate_export" "export" {
  cognates = stage.sets.cognates
  source   = stage.list.source
}

stage "cognate_score" "scored" {
  enabled  = stage.list.judged > 0 && !var.use_judgements
  forms    = stage.list.forms
  cognates = stage.sets.cognates
}

output "cognates" {
  value       = stage.sets.cognates
  description = "For each word: id, cogid and alignment; then its partial cognates, and whether it is a loan."
}

output "patterns" {
  value       = stage.patterns.patterns
  description = "The regular sound correspondences, with their examples."
}

output "answers" {
  value       = stage.patterns.page
  description = "A page that shows each set aligned in columns, and the patterns."
}

output "wordlist" {
  value       = stage.export.wordlist
  description = "The list with COGID and ALIGNMENT added, for EDICTOR and LingPy."
}

output "cognate_table" {
  value       = stage.export.cognate_table
  description = "The sets as a CLDF CognateTable."
}

output "matrix" {
  value       = stage.export.nexus
  description = "Which language has which set, in NEXUS."
}

output "scores" {
  value       = stage.scored.scores
  description = "B-cubed scores against the list's own cognate sets, if it has any."
}
