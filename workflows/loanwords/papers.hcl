# The methods of Mi et al. (2014) and (2018): a classifier over the papers' own features.

locals {
  compared = var.method == "mi2014" ? keys(local.lexicons) : []
  features = concat([for donor in local.compared : stage.strings[donor].evidence], [for donor in keys(local.respelt) : stage.spelling[donor].evidence], var.evidence)
}

stage "loan_strings" "strings" {
  for_each  = local.compared
  recipient = local.recipient
  donor     = each.key
  lexicon   = stage.lexicon[each.key].lexicon
  forms     = stage.forms.forms
  pairs     = try(local.pairs[each.key], null)
}

stage "loan_correspondences" "changes" {
  enabled    = var.method == "mi2018"
  recipient  = local.recipient
  donors     = local.languages
  matches    = local.matches
  targets    = stage.forms.targets
  background = stage.forms.background
}

stage "loan_train" "classifier" {
  enabled   = !local.default
  recipient = local.recipient
  forms     = stage.forms.forms
  evidence  = local.features
  dev       = var.dev
  method    = var.method == "mi2014" && length(var.measures) > 1 ? "perceptron" : "loglinear"
  l2        = var.method == "mi2014" ? 0.1 : 30 # mi2014's measures lie between 0 and 1
  tie       = false
  only      = var.method == "mi2014" ? var.measures : []
}

stage "loan_classify" "classified" {
  enabled    = !local.default
  recipient  = local.recipient
  donors     = local.languages
  readings   = stage.forms.readings
  forms      = stage.forms.forms
  classifier = stage.classifier.classifier
  evidence   = local.features
  etymons    = concat([for donor in local.compared : stage.strings[donor].etymons], [for donor in keys(local.respelt) : stage.spelling[donor].etymons])
  examples   = stage.corpus.words
  recall     = 1
  balance    = 0.7
  together   = false
  shift      = false
  kin        = false
}
