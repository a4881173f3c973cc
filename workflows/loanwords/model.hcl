# Saving what the default method learned, and applying it.

# A model is made to be passed on, so it cuts text by the catalogue's words and never by the user's.
stage "segment_words" "public" {
  enabled  = local.default && local.learning && length(local.public_words) > 0
  language = local.recipient
  lexicon  = local.public_words
}

stage "loan_pack" "packed" {
  enabled        = local.default && local.learning
  recipient      = local.recipient
  learned        = stage.detected.learned
  needs          = local.default ? stage.detected.needs : []
  gloss_language = local.gloss_language
  glossed_in     = stage.forms.glossed_in
  indexes        = { for donor in local.donors : donor => stage.match[donor].index if local.default && local.learning }
  tagger         = stage.tagger.model
  vocabulary     = stage.public.words
}

stage "loan_model" "about" {
  enabled = !local.learning
  model   = var.model
}

stage "loan_unpack" "saved" {
  enabled   = !local.learning
  model     = var.model
  recipient = local.recipient
  language  = local.recipient
  donors    = local.searched
  languages = { for donor in local.searched : donor => donor }
}
