# The texts, the dictionaries, and the words that they leave unknown.

locals {
  from     = language(var.from)
  to       = language(var.to)
  lexicons = merge({ (local.from) = [], (local.to) = [] }, { for name, files in var.lexicons : language(name) => files })

  sets         = [for set in flatten([var.train]) : set if set != null]
  trained      = length(local.sets) > 0
  train_files  = [for set in local.sets : { for name in keys(set) : language(name) => set[name] } if can(keys(set))]
  train_tables = [for set in local.sets : set if !can(keys(set))]

  test_files = { for name in try(keys(var.test), []) : language(name) => var.test[name] }
  source     = try(local.test_files[local.from], stage.test.source)
  reference  = try(local.test_files[local.to], stage.test.target)
  scored     = length(local.test_files) == 0 || contains(keys(local.test_files), local.to)
}

stage "translation_data" "test" {
  enabled = length(local.test_files) == 0
  from    = local.from
  to      = local.to
  tables  = [for table in [var.test] : table if !can(keys(table))]

  untranslated = local.own
}

stage "translation_data" "train" {
  enabled  = local.trained
  from     = local.from
  to       = local.to
  sources  = [for set in local.train_files : set[local.from]]
  targets  = [for set in local.train_files : set[local.to]]
  tables   = local.train_tables
  held_out = [local.source, local.reference]
}

stage "loan_pairs" "loans" {
  from       = local.from
  to         = local.to
  loanwords  = var.loanwords
  dictionary = var.dictionary
  threshold  = var.confidence
}

stage "translation_data" "extended" {
  enabled = local.trained
  from    = local.from
  to      = local.to
  sources = [stage.train.source]
  targets = [stage.train.target]
  pairs   = [stage.loans.pairs]
}

stage "bitext" "bitext" {
  enabled           = local.trained
  recipient         = local.from
  donor             = local.to
  recipient_text    = stage.train.source
  donor_text        = stage.train.target
  recipient_lexicon = local.lexicons[local.from]
  lexicon           = local.lexicons[local.to]
}

stage "word_align" "induced" {
  enabled   = local.trained
  recipient = local.from
  donor     = local.to
  bitexts   = [stage.bitext.bitext]
  k         = 1
  threshold = 0.1
}

stage "oov_rate" "oov" {
  language   = local.from
  text       = local.source
  training   = [stage.train.source]
  dictionary = [stage.loans.base, stage.induced.candidates]
  added      = [stage.loans.pairs]
  lexicon    = local.lexicons[local.from]
}
