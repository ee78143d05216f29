package gemm

import "math"

// The functions here go between the products of a network. Their assembly takes rows of whole vectors.
const lanes = 8

func suitsKernel(row []float32) bool { return hasFloatKernel() && len(row) > 0 && len(row)%lanes == 0 }

// exp2Terms is a polynomial for 2ˣ between -½ and ½, from the highest power down, fitted for
// the least greatest relative error: 1e-7.
var exp2Terms = [...]float32{0.00132647498, 0.00967152061, 0.0555073376, 0.24022242, 0.693146978, 1}

// tailTerms is a polynomial for log₂ of the normal distribution's tail beyond x, fitted for
// the least greatest error of GELU: 5e-7. It keeps falling for large x, as the tail does.
var tailTerms = [...]float32{-0.000476964054, 0.00711324409, -0.0519093622, -0.459887595, -1.15084646, -1.00002656}

// leastPower is where exp2 stops falling, well above the tiny floats on which processors are slow.
const leastPower = -60

func polynomial(terms *[6]float32, x float32) float32 {
	return ((((terms[0]*x+terms[1])*x+terms[2])*x+terms[3])*x+terms[4])*x + terms[5]
}

// exp2 returns 2ˣ for x ≤ 0.
func exp2(x float32) float32 {
	x = max(x, leastPower)
	whole := Round(x)
	return polynomial(&exp2Terms, x-float32(whole)) * math.Float32frombits(uint32(whole+127)<<23)
}

// GELU multiplies each value by the normal distribution's probability of being below it.
func GELU(row []float32) {
	if suitsKernel(row) && len(row)%PanelCols == 0 {
		geluKernel(row)
		return
	}
	geluPortable(row)
}

func geluPortable(row []float32) {
	for i, x := range row {
		size := max(x, -x)
		row[i] = max(x, 0) - size*exp2(polynomial(&tailTerms, size))
	}
}

// Softmax turns each row of scores, times a positive scale, into shares that add up to 1.
// The block must have room for whole panels, whose spare columns are overwritten.
func Softmax(scores Block, scale float32) {
	padded := scores
	padded.Cols = Padded(scores.Cols)
	padded.mustBe(scores.Rows, padded.Cols)
	cols := divideUp(scores.Cols, lanes) * lanes
	for r := range scores.Rows {
		spare := padded.Row(r)[scores.Cols:cols]
		for i := range spare {
			spare[i] = -math.MaxFloat32
		}
	}
	for r := range scores.Rows {
		if row := padded.Row(r)[:cols]; suitsKernel(row) {
			softmaxKernel(row, scale*math.Log2E)
		} else {
			softmaxPortable(row, scale*math.Log2E)
		}
	}
}

// softmaxPortable works in powers of 2.
func softmaxPortable(row []float32, scale float32) {
	most, sum := row[0], float32(0)
	for _, x := range row {
		most = max(most, x)
	}
	for i, x := range row {
		row[i] = exp2((x - most) * scale)
		sum += row[i]
	}
	for i := range row {
		row[i] /= sum
	}
}

// A Norm is a layer normalisation: it gives a row a mean of 0 and a variance of 1, and then a gain and a bias.
type Norm struct {
	Gain, Bias []float32
	Epsilon    float32 // is added to the variance
}

// AddAndApply sets row to the normalised sum of itself and other.
func (n *Norm) AddAndApply(row, other []float32) {
	other, gain, bias := other[:len(row)], n.Gain[:len(row)], n.Bias[:len(row)]
	if suitsKernel(row) {
		normKernel(row, other, gain, bias, 1/float32(len(row)), n.Epsilon)
		return
	}
	normPortable(row, other, gain, bias, 1/float32(len(row)), n.Epsilon)
}

// normPortable takes the share that each element has in a mean.
func normPortable(row, other, gain, bias []float32, share, epsilon float32) {
	var sum, squares float32
	for i := range row {
		row[i] += other[i]
		sum += row[i]
	}
	mean := sum * share
	for _, x := range row {
		squares += (x - mean) * (x - mean)
	}
	scale := float32(1 / math.Sqrt(float64(squares*share+epsilon)))
	for i, x := range row {
		row[i] = (x-mean)*scale*gain[i] + bias[i]
	}
}
