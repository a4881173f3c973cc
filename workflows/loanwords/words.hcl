# The words to judge, and the donors' words.

locals {
  recipient  = language(var.recipient)
  all_lists  = { for name, files in var.lexicons : language(name) => files }
  own_lists  = { for code, files in local.all_lists : code => files if code != local.recipient }
  auto       = contains(var.donors, "auto")
  all_named  = [for name in var.donors : language(name) if name != "auto"]
  listed     = [for code in local.all_named : code if code != local.recipient]
  named      = distinct(concat(local.listed, keys(local.own_lists)))
  catalogued = distinct(concat(local.listed, local.auto ? [for code in catalogue() : code if code != local.recipient] : []))
  lexicons   = merge(local.own_lists, { for code in local.catalogued : code => concat(lexicons(code), lookup(local.own_lists, code, [])) })

  default  = var.method == "default"
  learning = var.model == null
  searched = local.learning ? keys(local.lexicons) : stage.about.donors

  glossed_in = local.learning ? "" : stage.about.glossed_in

  words  = coalesce(var.words, stage.corpus.words)
  tagged = local.learning ? length(var.treebank) > 0 : stage.about.tagger
  tagger = local.learning ? stage.tagger.model : stage.saved.tagger
  keep   = var.method == "mi2018" && length(var.keep) == 0 && length(var.treebank) > 0 ? ["NOUN", "PROPN"] : var.keep
}

# Text without spaces is cut by the recipient's own words. It is no donor to itself.
locals {
  public_words = flatten([for code in distinct(local.all_named) : lexicons(code) if code == local.recipient])
  saved_words  = local.learning ? [] : [for words in [stage.saved.vocabulary] : words if stage.about.segments]
  known_words  = concat(local.public_words, lookup(local.all_lists, local.recipient, []), local.saved_words)
  texts        = concat(var.corpus, [for set in local.sets : set.files[local.recipient] if contains(keys(set.files), local.recipient)])
  segmenting   = length(local.known_words) + length(local.texts) > 0
  cut_by       = [for words in [stage.segments.words] : words if(local.segmenting ? stage.segments.any : false)]
}

stage "segment_words" "segments" {
  enabled  = local.segmenting
  language = local.recipient
  lexicon  = local.known_words
  text     = local.texts
  words    = var.words
  labels   = concat(var.dev, var.labels)
}

stage "corpus_tokens" "text" {
  for_each = length(flatten([var.parallel])) > 0 ? range(length(var.corpus)) : []
  language = local.recipient
  text     = var.corpus[each.value]
  lexicon  = local.cut_by
}

stage "vocabulary" "corpus" {
  enabled   = length(var.corpus) > 0
  language  = local.recipient
  corpus    = var.corpus
  lexicon   = local.cut_by
  tokenised = [for i in range(length(keys(stage.text))) : stage.text[i].tokenised]
}

stage "pos_train" "tagger" {
  enabled  = length(var.treebank) > 0
  language = local.recipient
  treebank = var.treebank
}

stage "pos_tag" "given" {
  enabled  = length(local.keep) > 0
  language = local.recipient
  model    = local.tagger
  corpus   = [stage.corpus.tokenised]
  words    = [local.words]
}

stage "pos_filter" "kept" {
  enabled = length(local.keep) > 0
  words   = stage.given.words
  keep    = local.keep
}

stage "loan_forms" "forms" {
  recipient  = local.recipient
  donors     = local.searched
  words      = coalesce(stage.kept.marked, local.words)
  labels     = concat(var.dev, var.labels)
  vocabulary = local.learning ? stage.corpus.words : null
  glosses    = stage.glosses.glosses
  lexicons   = { for donor in local.named : donor => stage.lexicon[donor].lexicon if local.default && contains(keys(local.lexicons), donor) }
  pool       = local.default ? 4000 : 0
  alone      = !local.learning
  learned    = stage.saved.learned
  glossed_in = local.glossed_in
  index      = local.glossed_in == "" ? null : stage.saved.indexes[local.glossed_in]
}

# The donor's side of the parallel text adds to its lexicon. The rarest words of
# a very large text are mostly inflections and slips, which only slow the search.
stage "vocabulary" "donor_text" {
  for_each  = { for donor, texts in local.donor_texts : donor => texts if length(texts) > 0 }
  language  = each.key
  corpus    = each.value
  lexicon   = local.lexicons[each.key]
  examples  = false
  max_words = 200000
}

stage "lexicon" "lexicon" {
  for_each = local.lexicons
  language = each.key
  files    = concat(each.value, [for texts in [local.donor_texts[each.key]] : stage.donor_text[each.key].words if length(texts) > 0])
}
