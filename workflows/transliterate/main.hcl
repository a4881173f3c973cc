# Learns from pairs of words in any two scripts, and converts new words or text.
#
#   etymon run builtin/transliterate --var train=pairs.tsv --var words=new.txt
#
# The model is written as one file, which `model` loads again in place of `train`.
# With `gold`, its words are converted and scored.

locals {
  mining   = var.parallel != null || (var.mine && var.train != null)
  pairs    = local.mining ? concat([stage.mined.pairs], var.mine || var.train == null ? [] : var.train) : var.train
  model    = try(coalesce(var.model, stage.imported.model, stage.trained.model), null)
  learning = var.train != null || var.parallel != null
  listing  = var.words != null || var.gold != null
}

stage "transliterate_mine" "mined" {
  enabled = local.mining
  pairs   = var.mine ? var.train : null
  source  = try(var.parallel[0], null)
  target  = try(var.parallel[1], null)
  from    = var.from
  to      = var.to
}

stage "transliterate_train" "trained" {
  enabled = local.learning
  pairs   = local.pairs
  dev     = var.dev
  lexicon = var.lexicon
  from    = var.from
  to      = var.to
  method  = var.method
  factors = var.factors
}

stage "transliterate_import" "imported" {
  enabled        = var.phrase_table != null
  phrase_table   = var.phrase_table
  language_model = var.language_model
  weights        = var.weights
}

stage "transliterate_export" "moses" {
  enabled = var.method == "phrase" && local.learning
  model   = local.model
}

stage "transduce_train" "learned" {
  enabled = var.method == "rules" && local.learning
  pairs   = local.pairs
  from    = var.from
  to      = var.to
}

stage "transliterate" "converted" {
  enabled    = local.listing && var.learned == null
  model      = local.model
  words      = var.words
  pairs      = var.gold
  dictionary = var.rules == null ? var.dictionary : null # so that no rule changes its answers
  top        = var.top
}

stage "transduce" "rewritten" {
  enabled     = local.listing && (var.learned != null || var.rules != null)
  learned     = var.learned
  rules       = var.rules
  words       = var.words
  pairs       = var.gold
  predictions = stage.converted.predictions
  dictionary  = var.dictionary
  top         = var.top
}

locals {
  predictions = try(coalesce(stage.rewritten.predictions, stage.converted.predictions), null)
}

stage "transliterate_text" "text" {
  enabled    = var.text != null
  model      = local.model
  learned    = var.learned
  text       = var.text
  dictionary = var.dictionary
  rules      = var.rules
}

stage "transliterate_score" "scored" {
  enabled     = var.gold != null
  predictions = local.predictions
  gold        = var.gold
  to          = var.to
}

output "predictions" {
  value       = local.predictions
  description = "For each word: source as given, target, rank from 1, and score."
}

output "text" {
  value       = stage.text.text
  description = "The converted text."
}

output "tokens" {
  value       = stage.text.tokens
  description = "Each token of the text, marked as looked up, transduced or kept."
}

output "model" {
  value       = try(coalesce(stage.imported.model, stage.trained.model), null)
  description = "The model, for the variable of that name."
}

output "mined" {
  value       = stage.mined.pairs
  description = "The pairs that mining judged to be transliterations."
}

output "learned" {
  value       = stage.learned.rules
  description = "With the method rules: the rules, with counts and examples, to edit and give back as learned."
}

output "phrase_table" {
  value       = stage.moses.phrase_table
  description = "With the method phrase: the Moses phrase table."
}

output "language_model" {
  value       = stage.moses.language_model
  description = "With the method phrase: the character model, in ARPA format."
}

output "weights" {
  value       = stage.moses.weights
  description = "With the method phrase: the tuned weights."
}

output "scores" {
  value       = stage.scored.scores
  description = "Accuracy, top-k, character error rate, BLEU, phonetic distance, mean F, MRR and MAP on gold."
}

output "accuracy" {
  value       = stage.scored.accuracy
  description = "The share of gold whose first candidate is right."
}
