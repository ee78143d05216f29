// Package encoder runs a pretrained sentence model in pure Go, as a [dialog.Encoder]. Texts with like meanings
// get vectors that lie close, even if they share no word.
//
//	model, err := encoder.Open(ctx, "sentence-transformers/all-MiniLM-L6-v2", nil)
//	...
//	vectors, err := model.Encode(ctx, []string{"I fancy some sushi", "Japanese food, please"})
//
// It reads the files that sentence-transformers publishes for a BERT model, and gives the same tokens and vectors.
// [Open] takes a folder, or a name on the Hugging Face Hub, which it downloads once into the cache that
// Python's clients use. [OpenFS] takes any file system. Nothing else in this library downloads a model.
//
// [Model.EncodeTokens] also gives each token's vector, with its place in the text. [Options] choose the number
// of threads, and [Int8] for more speed in less memory.
//
// The products run in assembly on amd64 with AVX2 and FMA, and on arm64. Elsewhere, or with the build tag
// purego, they run in Go, many times more slowly.
package encoder
