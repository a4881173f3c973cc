package corpus

import (
	"cmp"
	"iter"
	"strings"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/text"
)

// aligned streams passages of the recipient with their counterparts.
type aligned = iter.Seq2[[2]string, error]

func (in bitextInputs) pairs(ctx *sdk.Context, codes [2]string) (aligned, error) {
	first, second := in.RecipientText, in.DonorText
	switch {
	case in.Table.Given() && (first.Given() || second.Given()):
		return nil, sdk.ArgErrorf("table", "give either table, or recipient_text and donor_text, but not both")
	case in.Table.Given():
		return text.Translations(in.Table.File, codes), nil
	case !first.Given():
		return nil, sdk.ArgErrorf("recipient_text", "give recipient_text and donor_text, or a table")
	case !second.Given():
		return nil, sdk.ArgErrorf("donor_text", "recipient_text needs its translation in donor_text")
	case first.Folder != second.Folder:
		return nil, sdk.ArgErrorf("donor_text", "one text is a folder and the other a file; give two files aligned by line, or two folders of documents")
	case first.Folder:
		return byName(ctx, first, second), nil
	}
	return byLine(first, second), nil
}

// byLine pairs the lines of two files.
func byLine(first, second data.Text) aligned {
	return func(yield func([2]string, error) bool) {
		for lines, err := range data.InStep(first, second) {
			var pair [2]string
			copy(pair[:], lines)
			if !yield(pair, err) {
				return
			}
		}
	}
}

// byName pairs the documents of two folders that have the same name.
func byName(ctx *sdk.Context, first, second data.Text) aligned {
	return func(yield func([2]string, error) bool) {
		nextA, stopA := iter.Pull2(first.Documents())
		defer stopA()
		nextB, stopB := iter.Pull2(second.Documents())
		defer stopB()
		a, errA, okA := nextA()
		b, errB, okB := nextB()
		matched, single := 0, 0
		for (okA || okB) && errA == nil && errB == nil {
			onA, onB := okA && (!okB || a.Name <= b.Name), okB && (!okA || b.Name <= a.Name)
			if onA && onB {
				matched++
				textA, errA := whole(a)
				textB, errB := whole(b)
				if err := cmp.Or(errA, errB); !yield([2]string{textA, textB}, err) || err != nil {
					return
				}
			} else {
				single++
			}
			if onA {
				a, errA, okA = nextA()
			}
			if onB {
				b, errB, okB = nextB()
			}
		}
		switch err := cmp.Or(errA, errB); {
		case err != nil:
			yield([2]string{}, err)
		case matched == 0:
			yield([2]string{}, second.Errorf(0, "has no file with the same name as one in %s; comparable documents are matched by name, extension included", first.Name))
		case single > 0:
			ctx.Warnf("%d documents have no counterpart of the same name, and are left out", single)
		}
	}
}

func whole(document data.Document) (string, error) {
	const limit = data.MaxLineBytes / 4
	var content strings.Builder
	for line, err := range document.Lines() {
		if err != nil {
			return "", err
		}
		if content.Len()+len(line.Text) > limit {
			return "", document.Errorf(line.Number, "the document is longer than the limit of %d MiB; split it", limit>>20)
		}
		content.WriteString(line.Text)
		content.WriteByte(' ')
	}
	return content.String(), nil
}
