# The default method. Each donor is matched without labels, so that a new label
# repeats no search, and a new donor none of the others'.

locals {
  # With auto, a donor that is named or labelled is taken whatever the matches say.
  donors = !local.auto || !local.default ? local.searched : sort(distinct(concat(
    local.named, stage.found.found, [for origin in keys(stage.forms.labelled) : origin if contains(local.searched, origin)],
  )))
  languages = { for donor in local.donors : donor => donor }
  matches   = { for donor in local.donors : donor => stage.match[donor].matches if var.method != "mi2014" }
  hints     = concat([stage.tags.evidence], [for donor in keys(local.respelt) : stage.spelling[donor].evidence])

  origins = coalesce(stage.detected.origins, stage.classified.origins)
}

stage "loan_match" "match" {
  for_each       = var.method == "mi2014" ? [] : local.searched
  recipient      = local.recipient
  donor          = each.key
  lexicon        = local.learning ? stage.lexicon[each.key].lexicon : null
  index          = local.learning ? null : stage.saved.indexes[each.key]
  targets        = stage.forms.targets
  background     = local.learning ? stage.forms.background : null
  pairs          = try(local.pairs[each.key], null)
  learned        = stage.saved.learned
  gloss_language = local.learning ? local.gloss_language : stage.about.gloss_language == "" ? local.gloss_language : stage.about.gloss_language
  glossed_in     = each.key == stage.forms.glossed_in
  translations = concat(
    [stage.glosses.glosses],
    [for donor in [each.key] : stage.saved.translations[donor] if !local.learning],
    [for donor in [each.key] : stage.aligned[donor].candidates if contains(keys(local.translated), donor)],
    # mi2018 learns its transliteration from these matches, which rho should not change.
    [for donor in [each.key] : stage.embedded[donor].candidates if contains(local.default ? local.embedded : local.pretrained, donor)],
  )
}

stage "loan_donors" "found" {
  enabled    = local.auto && local.default
  recipient  = local.recipient
  donors     = { for donor in local.searched : donor => donor }
  matches    = { for donor in local.searched : donor => stage.match[donor].matches if local.default }
  targets    = stage.forms.targets
  background = stage.forms.background
  readings   = stage.forms.readings
}

stage "pos_tag" "tags" {
  enabled  = local.default && local.tagged
  language = local.recipient
  model    = local.tagger
  corpus   = local.learning ? [stage.corpus.tokenised] : []
  words    = [stage.forms.targets]
}

stage "loan_detect" "detected" {
  enabled    = local.default
  recipient  = local.recipient
  donors     = local.languages
  matches    = local.matches
  readings   = stage.forms.readings
  forms      = stage.forms.forms
  background = local.learning ? stage.forms.background : null
  evidence   = var.evidence
  hints      = local.hints
  dev        = var.dev
  examples   = stage.corpus.words
  learned    = stage.saved.learned
  recall     = var.recall
  details    = var.details
}

stage "loan_detect" "ablated" {
  for_each   = local.default && local.learning ? var.ablate : []
  recipient  = local.recipient
  donors     = local.languages
  matches    = local.matches
  readings   = stage.forms.readings
  forms      = stage.forms.forms
  background = stage.forms.background
  evidence   = var.evidence
  hints      = local.hints
  dev        = var.dev
  recall     = var.recall
  ignore     = split("+", each.key)
}
