# Saving what the default method learned, and applying it.

stage "tag_pack" "packed" {
  enabled    = local.learning && var.method == "default"
  stack      = stage.tagger.stack
  language   = local.recipient
  lexicons   = { for donor in keys(local.matched) : donor => stage.lexicon[donor].lexicon }
  pos        = local.donor_pos
  detector   = module.detector.model
  vocabulary = stage.text.vocabulary
}

stage "tag_model" "about" {
  enabled = local.applying
  model   = var.model
}

stage "tag_unpack" "saved" {
  enabled  = local.applying
  model    = var.model
  donors   = stage.about.donors
  with_pos = stage.about.with_pos
}

stage "tag_match" "saved_match" {
  for_each  = local.applying ? stage.about.donors : []
  language  = local.recipient
  sentences = [stage.text.sentences]
  known     = stage.saved.words
  lexicon   = stage.saved.lexicons[each.key]
  pos       = contains(stage.about.with_pos, each.key) ? [stage.saved.pos[each.key]] : []
}

module "saved_detector" {
  source    = "builtin/loanwords"
  enabled   = local.applying && var.origins == null ? stage.about.detector : false
  model     = stage.saved.detector
  recipient = local.recipient
  words     = stage.text.words
  corpus    = var.corpus
  lexicons  = local.cut_by
}

stage "tag_apply" "applied" {
  enabled   = local.applying
  stack     = stage.saved.stack
  text      = stage.text.sentences
  lines     = stage.text.lines
  language  = local.recipient
  matches   = { for donor, match in stage.saved_match : donor => match.evidence }
  origins   = coalesce(var.origins, module.saved_detector.origins)
  threshold = var.threshold
}
