# What each system gains.

locals {
  first     = local.own ? "given" : "sys1"
  last      = local.own ? "replaced" : "sys3"
  tokeniser = local.to == "cmn" ? "zh" : "13a"

  replacing = { control = stage.replaced["control"].text, (local.last) = stage.replaced["extended"].text }
  systems = merge(
    { for name in ["given"] : name => var.translation if local.own },
    { for name in local.methods : name => stage.output[name].text },
    { for name in ["lookup"] : name => stage.lookup.text if !local.own },
    local.replacing,
  )

  values = merge(
    stage.scored.values,
    { loan_pairs = stage.loans.found, control_oov = stage.oov.tokens_before, "${local.last}_oov" = stage.oov.tokens_after },
    { for name in [local.first] : "${name}_oov" => stage.untrained.tokens_before if local.trained },
    { for name in local.methods : "${name}_oov" => stage.untrained.tokens_after if name == "sys2" },
    { for name in keys(local.systems) : "${name}_right" => stage.unknown.right[name] if local.scored && local.trained },
    { for name in ["unknown", "linked"] : name => stage.unknown[name] if local.scored && local.trained },
    { for name in ["bleu_gain", "bleu_p", "chrf_gain", "chrf_p"] : "loans_${name}" => stage.controlled.values["${local.last}_${name}"] if local.scored },
  )
}

# A system that only trains knows no word through its stem.
stage "oov_rate" "untrained" {
  enabled  = local.trained
  language = local.from
  text     = local.source
  training = [stage.train.source]
  added    = [stage.loans.pairs]
  lexicon  = local.lexicons[local.from]
  stems    = false
}

stage "translation_score" "scored" {
  enabled    = local.scored
  systems    = local.systems
  references = [local.reference]
  baseline   = local.first
  tokeniser  = local.tokeniser
  partial    = length(local.test_files) == 0
}

stage "translation_score" "controlled" {
  enabled    = local.scored
  systems    = local.replacing
  references = [local.reference]
  baseline   = "control"
  tokeniser  = local.tokeniser
  partial    = length(local.test_files) == 0
}

stage "unknown_score" "unknown" {
  enabled        = local.scored && local.trained
  from           = local.from
  to             = local.to
  train_source   = stage.train.source
  train_target   = stage.train.target
  source         = local.source
  reference      = local.reference
  systems        = local.systems
  lexicon        = local.lexicons[local.from]
  target_lexicon = local.lexicons[local.to]
}
