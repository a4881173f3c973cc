# Evidence from sound and shape, and the classifier that weighs it all.

locals {
  default  = var.method == "default"
  compared = var.method == "mi2014" ? keys(local.lexicons) : []

  # The order matters: where two tables have a word, the later has held it out.
  matched = concat([for donor in keys(stage.match) : stage.match[donor].evidence], [stage.labelled_loans.evidence])
  matches = [for donor in keys(stage.match) : stage.match[donor].etymons]
  meant = concat(
    [for donor in keys(local.translated) : stage.meaning[donor].evidence if local.default],
    [for donor in keys(local.respelt) : stage.spelling[donor].evidence],
    [stage.saved.evidence],
  )

  evidence = concat(local.matched, local.meant, [stage.shape.evidence, stage.tags.evidence], [for donor in local.compared : stage.strings[donor].evidence])

  meant_etymons = concat([for donor in keys(local.translated) : local.default ? stage.meaning[donor].etymons : stage.spelling[donor].etymons], [stage.saved.etymons])
  etymons       = concat(local.matches, local.meant_etymons, [for donor in local.compared : stage.strings[donor].etymons])
}

stage "loan_sounds" "sounds" {
  for_each   = var.method == "mi2014" ? [] : keys(local.lexicons)
  recipient  = local.recipient
  donor      = each.key
  lexicon    = stage.lexicon[each.key].lexicon
  loans      = stage.forms.slices[each.key]
  pairs      = try(local.pairs[each.key], null)
  background = stage.forms.background
}

stage "loan_correspondences" "changes" {
  enabled     = local.learning && var.method != "mi2014"
  adaptations = { for donor in keys(local.lexicons) : donor => stage.sounds[donor].adaptation }
}

stage "loan_match" "match" {
  for_each    = local.default ? local.donors : []
  lexicons    = { (each.key) = local.learning ? stage.lexicon[each.key].lexicon : stage.saved.lexicons[each.key] }
  adaptations = { (each.key) = local.learning ? stage.sounds[each.key].adaptation : stage.saved.adaptations[each.key] }
  forms       = [stage.forms.targets, stage.forms.natives]
  glosses     = coalesce(stage.glosses.glosses, stage.saved.glosses)
}

# To tell donors apart, the classifier must see each one's loans beside every
# lexicon. That is done here, so that a new donor's labels rerun no other donor.
stage "loan_match" "labelled_loans" {
  enabled     = local.default && local.learning
  lexicons    = { for donor in keys(local.lexicons) : donor => stage.lexicon[donor].lexicon }
  adaptations = { for donor in keys(local.lexicons) : donor => stage.sounds[donor].adaptation }
  forms       = [stage.forms.loans]
  glosses     = stage.glosses.glosses
}

stage "loan_strings" "strings" {
  for_each  = local.compared
  recipient = local.recipient
  donor     = each.key
  lexicon   = stage.lexicon[each.key].lexicon
  forms     = stage.forms.forms
  pairs     = try(local.pairs[each.key], null)
}

stage "pos_tag" "tags" {
  enabled  = local.default && local.tagged
  language = local.recipient
  model    = local.tagger
  corpus   = [stage.corpus.tokenised]
  words    = [stage.forms.forms]
}

stage "loan_guess" "guessed" {
  enabled    = local.default && local.learning
  recipient  = local.recipient
  donors     = local.languages
  forms      = stage.forms.forms
  background = stage.forms.background
  evidence   = concat(local.matched, local.meant)
}

stage "loan_shape" "shape" {
  enabled      = local.default
  recipient    = local.recipient
  forms        = coalesce(stage.guessed.sure, stage.forms.forms)
  background   = stage.forms.background
  etymons      = local.matches
  loans        = stage.forms.loans
  loan_etymons = stage.labelled_loans.etymons
  model        = stage.saved.shape
}

stage "loan_train" "classifier" {
  enabled   = local.learning
  recipient = local.recipient
  forms     = coalesce(stage.guessed.forms, stage.forms.forms)
  evidence  = local.evidence
  dev       = var.dev
  method    = var.method == "mi2014" && length(var.measures) > 1 ? "perceptron" : "loglinear"
  l2        = { default = null, mi2014 = 0.1, mi2018 = 30 }[var.method] # mi2014's measures lie between 0 and 1
  tie       = local.default
  guessed   = stage.guessed.share
  only      = var.method == "mi2014" ? var.measures : []
}

stage "loan_classify" "answers" {
  recipient  = local.recipient
  donors     = local.languages
  readings   = stage.forms.readings
  forms      = stage.forms.forms
  classifier = coalesce(stage.classifier.classifier, stage.saved.classifier)
  evidence   = local.evidence
  etymons    = local.etymons
  examples   = stage.corpus.words
  recall     = local.default ? var.recall : 1
  balance    = local.default ? 0 : 0.7
  together   = local.default
  shift      = local.default
  kin        = local.default
  other      = local.default

  loan_etymons = local.default && local.learning ? concat([stage.labelled_loans.etymons], local.meant_etymons) : []
}

stage "dictionary_extend" "extended" {
  recipient  = local.recipient
  origins    = stage.answers.entries
  dictionary = var.dictionary
  threshold  = var.confidence
}

stage "loan_review" "review" {
  origins = stage.answers.origins
  donors  = local.donors
}

stage "loan_pack" "packed" {
  enabled     = local.default && local.learning
  recipient   = local.recipient
  classifier  = stage.classifier.classifier
  shape       = stage.shape.model
  background  = stage.forms.background
  lexicons    = { for donor in keys(local.lexicons) : donor => stage.lexicon[donor].lexicon }
  adaptations = { for donor in keys(local.lexicons) : donor => stage.sounds[donor].adaptation }
  glosses     = stage.glosses.glosses
  evidence    = local.meant
  etymons     = local.meant_etymons
  tagger      = stage.tagger.model
}

stage "loan_train" "ablated" {
  for_each = var.ablate
  forms    = coalesce(stage.guessed.forms, stage.forms.forms)
  evidence = local.evidence
  guessed  = stage.guessed.share
  ignore   = split("+", each.key)
}

stage "loan_classify" "ablated_answers" {
  for_each   = var.ablate
  recipient  = local.recipient
  donors     = local.languages
  readings   = stage.forms.readings
  forms      = stage.forms.forms
  classifier = stage.ablated[each.key].classifier
  evidence   = local.evidence
  etymons    = local.etymons
  recall     = var.recall
}

stage "loan_score" "scored" {
  enabled   = length(var.gold) > 0
  recipient = local.recipient
  origins   = stage.answers.origins
  gold      = var.gold
  labels    = concat(var.dev, var.labels)
  pairs     = values(local.pairs)
  ablations = { for family in var.ablate : "without_${family}" => stage.ablated_answers[family].origins }
}
