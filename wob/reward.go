package wob

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// A RewardRule turns the outcome of an episode into its reward. The zero value is [Original].
// Published figures differ by rule, so always say which one you used.
type RewardRule struct {
	kind      ruleKind
	threshold float64
}

type ruleKind uint8

const (
	ruleOriginal ruleKind = iota
	ruleRaw
	ruleBinary
	ruleThreshold
)

var ruleNames = [...]string{"original", "raw", "binary", "threshold"}

// Original keeps the task's own reward, which MiniWoB scales down by the time taken.
func Original() RewardRule { return RewardRule{} }

// Raw is the reward before that scaling.
func Raw() RewardRule { return RewardRule{kind: ruleRaw} }

// Binary is 1 for a raw reward of exactly 1, and otherwise -1.
func Binary() RewardRule { return RewardRule{kind: ruleBinary} }

// Thresholded is 1 for a raw reward of at least threshold, and otherwise -1.
func Thresholded(threshold float64) RewardRule { return RewardRule{ruleThreshold, threshold} }

// Reward applies the rule. It is 0 until the episode has ended.
func (r RewardRule) Reward(o Outcome) float64 {
	switch {
	case !o.Done():
		return 0
	case r.kind == ruleOriginal:
		return o.Reward
	case r.kind == ruleRaw:
		return o.RawReward
	case r.kind == ruleBinary && o.RawReward == 1, r.kind == ruleThreshold && o.RawReward >= r.threshold:
		return 1
	}
	return -1
}

// String returns original, raw, binary, or a threshold as in threshold:0.5.
func (r RewardRule) String() string {
	if r.kind == ruleThreshold {
		return "threshold:" + formatNumber(r.threshold)
	}
	return ruleNames[r.kind]
}

// MarshalText implements [encoding.TextMarshaler].
func (r RewardRule) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText is the inverse of [RewardRule.String].
func (r *RewardRule) UnmarshalText(text []byte) error {
	if number, ok := strings.CutPrefix(string(text), "threshold"); ok {
		threshold, err := strconv.ParseFloat(strings.TrimPrefix(number, ":"), 64)
		if err != nil || math.IsNaN(threshold) {
			return fmt.Errorf("reward rule %q: expected a number, as in threshold:0.5", text)
		}
		*r = Thresholded(threshold)
		return nil
	}
	for kind, name := range ruleNames {
		if name == string(text) {
			*r = RewardRule{kind: ruleKind(kind)}
			return nil
		}
	}
	return suggest.Unknown("reward rule", string(text), ruleNames[:])
}

// WithReward returns env with the reward of each step set by rule. The raw reward stays.
func WithReward[O, A any](env Env[O, A], rule RewardRule) Env[O, A] { return ruled[O, A]{env, rule} }

type ruled[O, A any] struct {
	Env[O, A]
	rule RewardRule
}

func (r ruled[O, A]) Step(ctx context.Context, action A) (Result[O], error) {
	result, err := r.Env.Step(ctx, action)
	result.Reward = r.rule.Reward(result.Outcome)
	return result, err
}
