package boost

import (
	"encoding/json"
	"errors"
	"math"
)

// A storedNode has its limit as bits, since JSON has no infinity.
type storedNode struct {
	Column int32   `json:"column,omitempty"`
	Left   int32   `json:"left,omitempty"`
	Limit  uint32  `json:"limit,omitempty"`
	Value  float64 `json:"value,omitempty"`
}

// MarshalJSON stores what [Model.Score] needs.
func (m *Model) MarshalJSON() ([]byte, error) {
	trees := make([][]storedNode, len(m.trees))
	for t, tree := range m.trees {
		for _, n := range tree {
			trees[t] = append(trees[t], storedNode{n.column, n.left, math.Float32bits(n.limit), n.value})
		}
	}
	return json.Marshal(trees)
}

// UnmarshalJSON refuses a tree in which some path reaches no leaf.
func (m *Model) UnmarshalJSON(text []byte) error {
	var trees [][]storedNode
	if err := json.Unmarshal(text, &trees); err != nil {
		return err
	}
	m.trees = make([][]node, len(trees))
	for t, tree := range trees {
		if len(tree) == 0 {
			return errors.New("a tree is empty")
		}
		for i, n := range tree {
			if n.Column < 0 || n.Left != 0 && (int(n.Left) <= i || int(n.Left)+1 >= len(tree)) {
				return errors.New("a tree has a branch that leads nowhere")
			}
			m.trees[t] = append(m.trees[t], node{column: n.Column, left: n.Left, limit: math.Float32frombits(n.Limit), value: n.Value})
		}
	}
	return nil
}

// MarshalBinary is [Model.MarshalJSON], for a model that is part of a binary file.
func (m *Model) MarshalBinary() ([]byte, error) { return m.MarshalJSON() }

// UnmarshalBinary is the inverse of [Model.MarshalBinary].
func (m *Model) UnmarshalBinary(content []byte) error { return m.UnmarshalJSON(content) }

// Columns returns the least length of a row that the model can score.
func (m *Model) Columns() (columns int) {
	for _, tree := range m.trees {
		for _, n := range tree {
			columns = max(columns, int(n.column)+1)
		}
	}
	return columns
}
