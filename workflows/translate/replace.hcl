# Replacing unknown words: from the dictionaries, and the rest by their spelling.
# It is done twice, and control has all but the loan pairs.

locals {
  output = local.own ? var.translation : try(stage.output["sys3"].text, null)

  # A translation that train attests comes before an etymon, which may no longer mean what its loan does.
  dictionaries = {
    control  = [stage.loans.base, stage.induced.candidates]
    extended = [stage.loans.base, stage.induced.candidates, stage.loans.pairs]
  }
  spelt = var.spelling == "none" ? [] : local.trained ? ["control", "extended"] : ["extended"]

  # Most words that no dictionary has are names. Loans teach a speller to drop endings
  # and capitals, so they serve only where names are few.
  few_names = coalesce(stage.names.kept, 0) < 100
}

stage "transliterate_mine" "names" {
  enabled = local.trained && var.spelling != "none"
  from    = local.from
  to      = local.to
  pairs   = [stage.induced.candidates]
}

stage "transliterate_train" "speller" {
  for_each = local.spelt
  from     = local.from
  to       = local.to
  pairs    = [stage.names.pairs, each.key == "extended" && local.few_names ? stage.loans.pairs : null]
  method   = var.spelling
}

stage "replace_unknown" "looked_up" {
  for_each    = local.spelt
  from        = local.from
  to          = local.to
  source      = local.source
  translation = local.output
  alignments  = var.alignments
  markers     = var.markers
  training    = [stage.train.source]
  lexicon     = local.lexicons[local.from]
  dictionary  = local.dictionaries[each.key]
}

stage "transliterate" "spelt" {
  for_each = local.spelt
  model    = stage.speller[each.key].model
  words    = stage.looked_up[each.key].missing
  top      = 3
}

stage "replace_unknown" "replaced" {
  for_each    = local.dictionaries
  from        = local.from
  to          = local.to
  source      = local.source
  translation = local.output
  alignments  = var.alignments
  markers     = var.markers
  training    = [stage.train.source]
  lexicon     = local.lexicons[local.from]
  dictionary  = each.value
  spellings   = [for name in local.spelt : stage.spelt[name].predictions if name == each.key]
}

# The baseline that needs no network: each word is looked up, or else respelt.

stage "replace_unknown" "unlisted" {
  enabled    = !local.own && var.spelling != "none"
  from       = local.from
  to         = local.to
  source     = local.source
  training   = [stage.train.source]
  lexicon    = local.lexicons[local.from]
  dictionary = local.dictionaries.extended
}

stage "transliterate" "respelt" {
  enabled = !local.own && var.spelling != "none"
  model   = try(stage.speller["extended"].model, null)
  words   = stage.unlisted.missing
  top     = 3
}

stage "replace_unknown" "lookup" {
  enabled    = !local.own
  from       = local.from
  to         = local.to
  source     = local.source
  training   = [stage.train.source]
  lexicon    = local.lexicons[local.from]
  dictionary = local.dictionaries.extended
  spellings  = [stage.respelt.predictions]
}
