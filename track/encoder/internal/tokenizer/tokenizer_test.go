package tokenizer_test

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/testkit/tinybert"
	"github.com/dialogkit/dialogkit/track/encoder/internal/tokenizer"
)

func wordPieceFile() string { return string(tinybert.New(8, 8, 1).Files()["tokenizer.json"].Data) }

// charMap replaces & by "a b", and drops ~.
func charMap() []byte {
	const children, values, hasLeaf, isValue = 256, 512, 1 << 8, 1 << 31
	nodes := make([]uint32, 768)
	nodes[0] = children << 10
	for char, start := range map[uint32]uint32{'&': 0, '~': 3} {
		nodes[children^char], nodes[values^char] = (children^values)<<10|hasLeaf|char, isValue|start
	}
	size := binary.LittleEndian.AppendUint32(nil, uint32(4*len(nodes)))
	return append(testenv.Must(binary.Append(size, binary.LittleEndian, nodes)), "a b\x00"...)
}

func unigramFile(charMap []byte) string {
	return fmt.Sprintf(`{"added_tokens": [{"id": 1, "content": "</s>", "special": true}],
"normalizer": {"type": "Precompiled", "precompiled_charsmap": %q},
"pre_tokenizer": {"type": "Sequence", "pretokenizers": [{"type": "WhitespaceSplit"},
  {"type": "Metaspace", "replacement": "▁", "add_prefix_space": true}]},
"post_processor": {"type": "RobertaProcessing", "cls": ["<s>", 0], "sep": ["</s>", 1]},
"model": {"unk_id": 2, "vocab": [["<s>", 0], ["</s>", 0], ["<unk>", 0],
  ["▁", -2], ["a", -3], ["b", -3], ["c", -9], ["▁a", -1], ["▁ab", -2], ["bc", -2]]}}`, base64.StdEncoding.EncodeToString(charMap))
}

func read(file string) (*tokenizer.Tokenizer, error) {
	var f tokenizer.File
	if err := json.Unmarshal([]byte(file), &f); err != nil {
		return nil, err
	}
	return tokenizer.New(&f, false)
}

// shown writes each token but the first and the last as its name, and the text that it stands for.
func shown(file string, names []string, text string) string {
	tokens, _ := new(tokenizer.Scanner).Scan(testenv.Must(read(file)), text, 100)
	var parts []string
	for _, token := range tokens[1 : len(tokens)-1] {
		parts = append(parts, names[token.ID]+"="+text[token.Start:token.End])
	}
	return strings.Join(parts, " ")
}

func TestWordPiece(t *testing.T) {
	long := strings.Repeat("a", 101)
	for text, want := range map[string]string{
		"":                      "",
		"PLAYING,for\u00a0two!": "play=PLAY ##ing=ING ,=, for=for two=two !=!",
		"Café cafe\u0301":       "cafe=Café cafe=cafe\u0301",
		"ta\u200bble\x00 \xff":  "table=ta\u200bble",
		"a北京b":                  "a=a 北=北 京=京 b=b",
		"play🍣 a":               "[UNK]=play🍣 a=a",
		"a[SEP]b":               "a=a [SEP]=[SEP] b=b",
		long + " a":             "[UNK]=" + long + " a=a",
	} {
		testenv.Equal(t, want, shown(wordPieceFile(), tinybert.Vocabulary(), text))
	}
	cased := strings.Replace(wordPieceFile(), `"lowercase": true`, `"lowercase": false`, 1)
	testenv.Equal(t, "[UNK]=Two [UNK]=café", shown(cased, tinybert.Vocabulary(), "Two café"))
}

func TestUnigram(t *testing.T) {
	names := strings.Fields("<s> </s> <unk> ▁ a b c ▁a ▁ab bc")
	for text, want := range map[string]string{
		"ab\u3000  a": "▁ab=ab ▁a=a",
		"abc":         "▁a=a bc=bc", // not the longest first
		"a🍣🍣b":        "▁a=a <unk>=🍣🍣 b=b",
		"a~b":         "▁ab=a~b",
		"&":           "▁a=& ▁=& b=&",
		"a</s>a▁a":    "▁a=a </s>=</s> ▁a=a ▁a=▁a",
	} {
		testenv.Equal(t, want, shown(unigramFile(charMap()), names, text))
	}
}

func TestAFileThatWeWouldMisreadIsRefused(t *testing.T) {
	wordPiece, unigram := wordPieceFile(), unigramFile(charMap())
	for _, c := range []struct{ file, old, text, want string }{
		{wordPiece, "BertNormalizer", "NFKC", `normalizer is of type "NFKC"`},
		{wordPiece, "BertPreTokenizer", "ByteLevel", `pre_tokenizer is of type "ByteLevel"`},
		{wordPiece, "TemplateProcessing", "ByteLevel", `post_processor is of type "ByteLevel"`},
		{wordPiece, `"unk_token": "[UNK]"`, `"unk_token": "?!"`, `unk_token "?!"`},
		{wordPiece, `"table":4`, `"table":-4`, `"table" has the id -4`},
		{wordPiece, `"ids": [2]`, `"ids": []`, `0 ids for "[CLS]"`},
		{wordPiece, `"single_word": false`, `"single_word": true`, `added token "[SEP]"`},
		{unigram, "WhitespaceSplit", "Digits", "pre_tokenizer"},
		{unigram, `"unk_id": 2`, `"unk_id": 10`, "unk_id"},
		{unigram, `"unk_id": 2`, `"unk_id": 2, "byte_fallback": true`, "byte_fallback"},
		{unigram, `["a", -3]`, `["a"]`, `["a"] is not`},
		{unigramFile(charMap()[:100]), "", "", "cut short"},
	} {
		_, err := read(strings.Replace(c.file, c.old, c.text, 1))
		testenv.WantError(t, err, c.want)
	}
}

// checkLaws scans a text whole and cut short.
func checkLaws(t *testing.T, tok *tokenizer.Tokenizer, text string) {
	whole, _ := new(tokenizer.Scanner).Scan(tok, text, 1<<30)
	start := 0
	for _, token := range whole {
		if token.ID < 0 || token.ID >= tok.Size() || token.Start < start || token.End < token.Start || token.End > len(text) {
			t.Fatalf("%q has the tokens %v", text, whole)
		}
		start = token.Start
	}
	limit := tok.Marks() + 3
	short, cut := new(tokenizer.Scanner).Scan(tok, text, limit)
	testenv.Equal(t, min(limit, len(whole)), len(short))
	testenv.Equal(t, len(whole) > limit, cut)
}

func FuzzText(f *testing.F) {
	tokenizers := []*tokenizer.Tokenizer{testenv.Must(read(wordPieceFile())), testenv.Must(read(unigramFile(charMap())))}
	f.Add("A Café\r\n北京 & [SEP]</s> 👨\u200d👩 \xe5\x8c 한")
	f.Fuzz(func(t *testing.T, text string) {
		for _, tok := range tokenizers {
			checkLaws(t, tok, text[:min(len(text), 10_000)])
		}
	})
}

func FuzzCharMap(f *testing.F) {
	f.Add(charMap(), "a&b~")
	f.Fuzz(func(t *testing.T, data []byte, text string) {
		if tok, err := read(unigramFile(data)); err == nil {
			checkLaws(t, tok, text[:min(len(text), 20)])
		}
	})
}

func FuzzUnigramFile(f *testing.F) {
	testenv.FuzzJSON(f, []byte(unigramFile(charMap())), func(t *testing.T, changed []byte) {
		if tok, err := read(string(changed)); err == nil {
			checkLaws(t, tok, "abc a&b 🍣</s>")
		}
	})
}
