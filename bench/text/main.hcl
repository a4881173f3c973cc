# Measures the tagger on UD Uyghur, and lists candidates for the known loans by
# three methods. docs/text.md says how to score them.

variable "data" {
  type        = path
  description = "The folder of benchmark data."
}

variable "etymons" {
  type        = path
  default     = null
  description = "The loans to find candidates for. Unset, uyghur/etymons-train.tsv under data."
}

locals {
  words = coalesce(var.etymons, "${var.data}/uyghur/etymons-train.tsv")
  donors = {
    ara = { ntrex = "arb", flores = "arb_Arab" }
    cmn = { ntrex = "zho-CN", flores = "zho_Hans" }
    fas = { ntrex = "fas", flores = "pes_Arab" }
    rus = { ntrex = "rus", flores = "rus_Cyrl" }
  }
  sets = { for donor, name in local.donors : donor => {
    "${donor}/ntrex"    = { uig = "ntrex/newstest2019-ref.uig.txt", other = "ntrex/newstest2019-ref.${name.ntrex}.txt" }
    "${donor}/flores"   = { uig = "flores/uig_Arab.devtest", other = "flores/${name.flores}.devtest" }
    "${donor}/quran"    = { uig = "quran/uig.txt", other = "quran/${donor}.txt" }
    "${donor}/software" = { table = "software/messages.tsv" }
  } }
  bitexts = { for donor, sets in local.sets : donor => [for key in keys(sets) : stage.sets[key].bitext] }
}

stage "pos_tag" "tagger" {
  language = "uig"
  treebank = "${var.data}/ud-uyghur/ug_udt-ud-train.conllu"
  gold     = "${var.data}/ud-uyghur/ug_udt-ud-test.conllu"
}

stage "bitext" "sets" {
  for_each       = merge(values(local.sets)...)
  recipient      = "uig"
  donor          = substr(each.key, 0, 3)
  recipient_text = try("${var.data}/${each.value.uig}", null)
  donor_text     = try("${var.data}/${each.value.other}", null)
  table          = try("${var.data}/${each.value.table}", null)
  lexicon        = substr(each.key, 0, 3) == "cmn" ? ["${var.data}/frequency/zh_cn_50k.txt", "${var.data}/cedict/cedict_1_0_ts_utf-8_mdbg.txt.gz"] : []
}

stage "cle_train" "default" {
  for_each  = local.bitexts
  recipient = "uig"
  donor     = each.key
  bitexts   = each.value
}

stage "cle_train" "paper" {
  for_each  = local.bitexts
  recipient = "uig"
  donor     = each.key
  bitexts   = each.value
  window    = 5
  epochs    = 5
  rate      = 0.025
  min_count = 5
  stem      = "none"
  vectors   = "word"
}

stage "cle_candidates" "nearest" {
  for_each = merge(
    { for donor, s in stage.default : "default-${donor}" => s.vectors },
    { for donor, s in stage.paper : "paper-${donor}" => s.vectors },
  )
  recipient = "uig"
  vectors   = each.value
  words     = local.words
}

stage "word_align" "aligned" {
  for_each  = local.bitexts
  recipient = "uig"
  donor     = each.key
  bitexts   = each.value
  words     = local.words
}

output "pos_accuracy" { value = stage.tagger.accuracy }
output "cle" { value = { for key, s in stage.nearest : key => s.candidates } }
output "aligned" { value = { for donor, s in stage.aligned : donor => s.candidates } }
