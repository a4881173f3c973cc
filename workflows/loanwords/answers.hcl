# What becomes of the answers.

stage "dictionary_extend" "extended" {
  recipient  = local.recipient
  origins    = coalesce(stage.detected.entries, stage.classified.entries)
  dictionary = var.dictionary
  threshold  = var.confidence
}

stage "loan_review" "review" {
  origins = local.origins
  donors  = local.donors
}

stage "loan_score" "scored" {
  enabled   = length(var.gold) > 0
  recipient = local.recipient
  origins   = local.origins
  gold      = var.gold
  labels    = concat(var.dev, var.labels)
  pairs     = values(local.pairs)
  ablations = { for family, without in stage.ablated : "without_${family}" => without.origins }

  candidates = { for donor, near in stage.embedded : donor => near.candidates if var.method == "mi2018" }
}
