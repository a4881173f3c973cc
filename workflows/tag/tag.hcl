locals {
  applying  = var.model != null
  learning  = length(var.train) > 0
  untaught  = !local.applying && !local.learning # the detector tags alone
  recipient = local.applying ? (stage.about.recipient == "" ? null : stage.about.recipient) : (var.recipient == null ? null : language(var.recipient))

  own       = { for name, files in var.lexicons : language(name) => files if can(language(name)) }
  catalogue = { for name in var.donors : language(name) => lexicons(name) if local.learning && try(length(lexicons(name)), 0) > 0 }
  donors = {
    for code in setsubtract(concat(keys(local.own), keys(local.catalogue)), [for name in [local.recipient] : name if name != null]) :
    code => concat(lookup(local.catalogue, code, []), lookup(local.own, code, []))
  }
  # The recipient's own words, by which text without spaces is cut. It is no donor to itself.
  as_donor = [for name in var.donors : name if try(language(name), "") == local.recipient]
  native   = concat(try(local.own[local.recipient], []), flatten([for name in local.as_donor : lexicons(name)]))
  cut_by   = { for code in [local.recipient] : code => [stage.text.vocabulary] if code != null && stage.text.segments && length(var.corpus) + length(flatten([var.parallel])) > 0 }

  donor_pos = { for name, files in var.donor_pos : language(name) => files }

  neural    = contains(["fusion", "bilstm_cnn"], var.method)
  augmented = !contains(["false", "none"], var.augment)
  worded    = local.learning && var.recipient != null && contains(["default", "embedding"], var.method)

  # Loans that keep the donor's spelling are best found by it. Sounds and the
  # detector, which models how loans are adapted, would only mislead.
  unadapted = local.worded && var.method == "default" ? stage.labels.unadapted : []
  sounded   = contains(["rule", "fusion"], var.method) || local.learning && contains(["default", "crf"], var.method) && var.recipient != null
  matched   = { for donor, files in local.donors : donor => files if local.sounded && !contains(local.unadapted, donor) }

  # The detector can learn only the donors that the tags name.
  named    = local.worded ? [for donor in keys(local.donors) : donor if contains(stage.labels.donors, donor)] : []
  adapted  = length(setsubtract(local.named, local.unadapted)) > 0
  detected = var.origins == null && (local.untaught || length(local.named) > 0 && (var.method == "embedding" || var.detector && local.adapted))

  train   = concat(var.train, [stage.generated.sentences])
  matches = { for donor in keys(local.matched) : donor => stage.match[donor].evidence }
  tagger = {
    tagged = coalesce(stage.tagger.tagged, stage.network.tagged, stage.applied.tagged)
    lines  = coalesce(stage.tagger.lines, stage.network.lines, stage.applied.lines)
    spans  = coalesce(stage.tagger.spans, stage.network.spans, stage.applied.spans)
  }
}

stage "tag_read" "text" {
  text     = var.text
  language = local.recipient
  lexicon  = local.applying ? [for words in [stage.saved.vocabulary] : words if stage.about.segments] : local.native
  train    = var.train
}

stage "augment" "generated" {
  enabled = local.augmented
  method  = var.augment == "substitute" ? "substitute" : "gan"
  train   = var.train
}

stage "lexicon" "lexicon" {
  for_each = local.matched
  language = each.key
  files    = each.value
}

# Generated sentences have only words of train, and need no matching.
stage "tag_match" "match" {
  for_each  = local.matched
  language  = local.recipient
  sentences = concat(var.train, var.dev, [stage.text.sentences]) # the more words, the better the stems
  lexicon   = stage.lexicon[each.key].lexicon
  pos       = try(local.donor_pos[each.key], [])
}

stage "pos_train" "pos" {
  enabled  = var.method == "fusion" && length(var.treebank) > 0
  language = local.recipient
  treebank = var.treebank
}

stage "tag_labels" "labels" {
  enabled  = local.worded
  train    = var.train
  language = local.recipient
  lexicons = local.donors
}

module "detector" {
  source    = "builtin/loanwords"
  enabled   = local.detected
  method    = var.method == "embedding" ? "mi2018" : "default"
  recipient = local.recipient
  donors    = [for name in var.donors : name if local.untaught && !contains(local.as_donor, name)]
  lexicons  = merge({ for donor in(local.untaught ? keys(local.donors) : local.named) : donor => local.donors[donor] }, local.cut_by)
  labels    = concat(var.labels, [for taught in [stage.labels.labels] : taught if local.learning])
  words     = stage.text.words
  corpus    = concat(var.corpus, [for lines in [stage.text.lines] : lines if local.untaught && !stage.text.unspaced]) # which shows what is a name
  parallel  = var.parallel
  treebank  = var.treebank
}

stage "tag" "tagger" {
  enabled   = !local.applying && !local.neural
  method    = var.method == "embedding" || local.untaught ? "origins" : var.method
  train     = local.train
  text      = stage.text.sentences
  lines     = stage.text.lines
  language  = local.recipient
  lexicons  = var.lexicons
  catalogue = local.catalogue
  matches   = local.matches
  origins   = coalesce(var.origins, module.detector.origins)
  threshold = var.threshold
}

stage "tag_network" "network" {
  enabled  = local.neural
  method   = var.method
  features = var.features
  train    = local.train
  dev      = var.dev
  text     = stage.text.sentences
  lines    = stage.text.lines
  language = local.recipient
  matches  = local.matches
  tagger   = stage.pos.model
  vectors  = var.vectors
}

stage "tag_score" "scored" {
  enabled = length(var.gold) > 0
  tagged  = local.tagger.tagged
  gold    = var.gold
}

# A spreadsheet takes a cell of TSV such as -benki for a formula, so it gets a workbook.
stage "workbook" "spans_workbook" {
  table = local.tagger.spans
}
