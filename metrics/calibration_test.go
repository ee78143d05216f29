package metrics_test

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/internal/metricstest"
	"github.com/dialogkit/dialogkit/ontology"
)

// A forecast gives red its score, and blue the rest.
type forecast struct {
	Red  float64
	Gold string
}

func (f forecast) pair() metrics.StatePair {
	key := ontology.ParseKey("a/colour")
	candidates := []dialog.Candidate{{Value: ontology.Of("red"), Score: f.Red}, {Value: ontology.Of("blue"), Score: 1 - f.Red}}
	return metrics.StatePair{Gold: dialog.Frame{}.With(key, ontology.Of(f.Gold)), Predicted: dialog.Belief{Candidates: map[ontology.Key][]dialog.Candidate{key: candidates}}}
}

func TestCalibration(t *testing.T) {
	forecasts := rapid.Custom(func(t *rapid.T) forecast {
		return forecast{float64(rapid.IntRange(8, 16).Draw(t, "sixteenths")) / 16, rapid.SampledFrom([]string{"red", "blue", "green"}).Draw(t, "gold")}
	})
	metricstest.CheckLaws(t, new(metrics.Calibration), rapid.Map(forecasts, forecast.pair))
	rapid.Check(t, func(t *rapid.T) {
		all, metric := rapid.SliceOfN(forecasts, 1, 9).Draw(t, "forecasts"), &metrics.Calibration{Bins: 4}
		var brier, ece float64
		gaps := map[[2]bool]float64{}
		for _, f := range all {
			testenv.OK(t, metric.Add(f.pair()))
			truth := map[string]float64{f.Gold: 1}
			for colour, score := range map[string]float64{"red": f.Red, "blue": 1 - f.Red, "green": 0} {
				brier += (score - truth[colour]) * (score - truth[colour]) / float64(len(all))
			}
			gaps[[2]bool{f.Red > 0.5, f.Red > 0.75}] += f.Red - truth["red"]
		}
		for _, gap := range gaps {
			ece += math.Abs(gap) / float64(len(all))
		}
		s := testenv.Must(metric.Result())
		testenv.Equal(t, []float64{brier, ece}, []float64{s.Brier, s.ECE}, cmpopts.EquateApprox(0, 1e-12))
	})
}

func TestCalibrationOfPlainStates(t *testing.T) {
	gold, other := forecast{Gold: "red"}.pair().Gold, ontology.ParseKey("a/size")
	perfect := metricstest.Score(new(metrics.Calibration), metrics.StatePair{Gold: gold, Predicted: gold})
	missed := metricstest.Score(new(metrics.Calibration), metrics.StatePair{Gold: gold, Predicted: dialog.Frame{}})
	elsewhere := metricstest.Score(&metrics.Calibration{Slots: []ontology.Key{other}}, metrics.StatePair{Gold: gold, Predicted: dialog.Frame{}})
	testenv.Equal(t, []float64{0, 0, 2, 1, 0}, []float64{perfect.Brier, perfect.ECE, missed.Brier, missed.ECE, elsewhere.Brier})
	for _, score := range []float64{1.5, math.NaN()} {
		testenv.WantError(t, new(metrics.Calibration).Add(forecast{score, "red"}.pair()), "a/colour", "no probabilities")
	}
}
