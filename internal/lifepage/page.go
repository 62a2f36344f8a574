package lifepage

import (
	"crypto/sha256"
	"encoding/ascii85"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gameoflife/gameoflife/internal/play/page"
	"github.com/gameoflife/gameoflife/internal/play/share"
	"github.com/gameoflife/gameoflife/pattern"
)

// policy lets the page run what it holds, and reach nothing.
const policy = "default-src 'none'; script-src %s %s data: 'wasm-unsafe-eval'; worker-src blob:; style-src %s; img-src data:; " +
	"base-uri 'none'; form-action 'none'"

const (
	servedScript = `<script type="module" src="main.js"></script>`
	start        = `import "life/main.js";`
	threadScript = "thread.js"
)

var (
	// A module in a data: address has no folder, so it imports the others by names in an import map.
	relativeImport = regexp.MustCompile(`(\bfrom |\bimport ?\(?)"\./`)
	styleLink      = regexp.MustCompile(`<link rel="stylesheet" href="([\w.-]+)">\n`)
	picture        = regexp.MustCompile(`"([\w-]+\.svg)"`)
	// slot is an empty script element. The page's sharing.js fills them in the same way.
	slot = regexp.MustCompile(`(id="life-(\w+)">)(</script>)`)
)

// Page returns life.html, starting at the seed.
//
// It is a shell with slots for its large parts. One part is the empty shell
// itself, so the page can write itself again, byte for byte, with another pattern.
func (p *Program) Page(seed pattern.Pattern) ([]byte, error) {
	packed, err := share.Pack(func(w io.Writer) error { return pattern.Writer{}.Write(w, seed, pattern.Macrocell) }, math.MaxInt)
	if err != nil {
		return nil, err
	}
	files, err := readFiles(page.Files())
	if err != nil {
		return nil, err
	}
	modules, err := importMap(files)
	if err != nil {
		return nil, err
	}
	shell := p.shell(files, modules)
	parts := map[string]string{
		"modules": modules,
		"pattern": packed,
		"thread":  encode(p.support + files[threadScript]),
		"program": base85(p.zipped),
		"shell":   encode(shell),
	}
	return []byte(replace(slot, shell, func(m []string) string { return m[1] + parts[m[2]] + m[3] })), nil
}

func readFiles(folder fs.FS) (map[string]string, error) {
	names, err := fs.Glob(folder, "*.*")
	files := map[string]string{}
	for _, name := range names {
		text, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		// A browser hashes a style after it has changed CRLF, which a checkout on Windows may have.
		files[name] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return files, err
}

func importMap(files map[string]string) (string, error) {
	imports := map[string]string{}
	for name, text := range files {
		if path.Ext(name) == ".js" && name != threadScript {
			text = relativeImport.ReplaceAllString(text, `$1"life/`) + "//# sourceURL=" + name
			imports["life/"+name] = "data:text/javascript;base64," + encode(text)
		}
	}
	text, err := json.Marshal(map[string]any{"imports": imports})
	return string(text), err
}

// shell returns index.html with its styles and pictures inside, and empty slots for the rest.
func (p *Program) shell(files map[string]string, modules string) string {
	style := ""
	html := replace(styleLink, files["index.html"], func(m []string) string { style += files[m[1]]; return "" })
	html = replace(picture, html, func(m []string) string { return `"data:image/svg+xml;base64,` + encode(files[m[1]]) + `"` })
	return strings.NewReplacer(
		"<title>", `<meta http-equiv="Content-Security-Policy" content="`+fmt.Sprintf(policy, hash(modules), hash(start), hash(style))+"\">\n<title>",
		servedScript, "<style>"+style+`</style>
<script type="importmap" id="life-modules"></script>
<script type="module">`+start+"</script>",
		"</body>", `<script type="text/plain" id="life-pattern"></script>
<script type="text/plain" id="life-thread"></script>
<script type="text/plain" id="life-program"></script>
<script type="text/plain" id="life-shell"></script>
<!-- This page holds Go's runtime and wasm_exec.js, and some libraries, under these licences:

`+strings.ReplaceAll(p.licence, "-->", "-- >")+"-->\n</body>",
	).Replace(html)
}

// replace replaces each match by a function of its groups.
func replace(re *regexp.Regexp, text string, with func(groups []string) string) string {
	return re.ReplaceAllStringFunc(text, func(match string) string { return with(re.FindStringSubmatch(match)) })
}

func encode(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

// base85 is a sixteenth shorter than base64, and as safe in any editor. It is Ascii85 in whole groups, without
// the short form of zero, and with v and w for the two digits that could pass for markup.
// It begins with the number of bytes that pad the last group. thread.js reads it.
func base85(data []byte) string {
	padding := -len(data) & 3
	data = slices.Concat(data, make([]byte, padding))
	text := make([]byte, ascii85.MaxEncodedLen(len(data)))
	text = text[:ascii85.Encode(text, data)]
	return strconv.Itoa(padding) + strings.NewReplacer("z", "!!!!!", "<", "v", `"`, "w").Replace(string(text))
}

// hash names an inline script or style in the policy.
func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
