# What the words mean: their translations in parallel text, and their glosses.

locals {
  sets = [
    for set in flatten([var.parallel]) : {
      table = [for table in [set] : table if !can(keys(set))]
      files = { for name in try(keys(set), []) : language(name) => set[name] }
    }
  ]
  donor_texts = {
    for donor in keys(local.lexicons) : donor => [
      for i, set in local.sets : try(stage.bitext["${donor}.${i + 1}"].donor_tokenised, set.files[donor]) if contains(keys(set.files), donor)
    ]
  }

  gloss_language = language(var.gloss_language)
  glossed        = var.method == "default" && local.gloss_language != local.recipient && anytrue([for set in local.sets : contains(keys(set.files), local.gloss_language)])

  # For each language, the numbers of the sets that may have it.
  sets_of = {
    for code in distinct(concat(keys(local.lexicons), local.glossed ? [local.gloss_language] : [])) :
    code => [for i, set in local.sets : i if contains(keys(set.files), code) || length(set.table) > 0 && contains(concat(local.named, [local.gloss_language]), code)]
  }
  aligned    = { for code, sets in local.sets_of : code => sets if length(sets) > 0 && var.method != "mi2014" }
  translated = { for code, sets in local.aligned : code => sets if contains(keys(local.lexicons), code) }

  # The donors whose words have neighbours in meaning, by pretrained vectors or by parallel text.
  vectors    = { for name, file in var.vectors : language(name) => file }
  pretrained = [for code in keys(local.vectors) : code if code != local.recipient && contains(local.searched, code) && var.method != "mi2014"]
  embedded   = distinct(concat(keys(local.translated), local.pretrained))

  pairs = { for name, file in var.pairs : language(name) => file }
  rules = { for name, file in var.rules : language(name) => file }
}

# A file that is also in the corpus is cut only once, as equal stages run once.
stage "corpus_tokens" "recipient_side" {
  for_each = { for i, set in local.sets : i + 1 => set.files[local.recipient] if contains(keys(set.files), local.recipient) && contains(flatten(values(local.aligned)), i) }
  language = local.recipient
  text     = each.value
  lexicon  = local.cut_by
}

stage "bitext" "bitext" {
  for_each = { for pair in flatten([for code, sets in local.aligned : [for i in sets : { code = code, number = i }]]) : "${pair.code}.${pair.number + 1}" => pair }

  recipient           = local.recipient
  donor               = each.value.code
  table               = try(local.sets[each.value.number].table[0], null)
  recipient_text      = try(local.sets[each.value.number].files[local.recipient], null)
  recipient_tokenised = try(stage.recipient_side[each.value.number + 1].tokenised, null)
  donor_text          = try(local.sets[each.value.number].files[each.value.code], null)
  lexicon             = try(local.lexicons[each.value.code], [])
  recipient_lexicon   = local.cut_by
}

stage "word_align" "aligned" {
  for_each   = local.aligned
  recipient  = local.recipient
  donor      = each.key
  bitexts    = [for i in each.value : stage.bitext["${each.key}.${i + 1}"].bitext]
  k          = 4
  max_length = 60
}

# Beside alignment the vectors add little, so the default method spends less on them.
stage "cle_train" "vectors" {
  for_each   = { for code, sets in local.translated : code => sets if !contains(local.pretrained, code) }
  dimensions = local.default ? 48 : 100
  window     = local.default ? 12 : 24
  recipient  = local.recipient
  donor      = each.key
  bitexts    = [for i in each.value : stage.bitext["${each.key}.${i + 1}"].bitext]
}

stage "cle_join" "pretrained" {
  for_each          = local.pretrained
  recipient         = local.recipient
  donor             = each.key
  recipient_vectors = local.vectors[local.recipient]
  donor_vectors     = local.vectors[each.key]
}

stage "cle_candidates" "embedded" {
  for_each  = local.embedded
  recipient = local.recipient
  vectors   = merge(stage.vectors, stage.pretrained)[each.key].vectors
  words     = [try(stage.aligned[each.key].candidates, stage.forms.targets), stage.forms.background]
  rho       = var.rho
  k         = 5
}

stage "loan_glosses" "glosses" {
  enabled      = local.default
  recipient    = local.recipient
  candidates   = concat([stage.saved.glosses], [for code in keys(local.aligned) : stage.aligned[code].candidates if code == local.gloss_language])
  dictionaries = concat([var.dictionary], var.glosses)
}
