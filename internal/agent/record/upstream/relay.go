package upstream

import (
	"crypto/rand"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"
)

// DownloadPrefix starts the paths at which the recorder serves what GitHub has redirected to another host.
const DownloadPrefix = "/download/"

// IsJSON reports whether a reply holds the API's own JSON, as opposed to a file or a diff.
func (r *Reply) IsJSON() bool {
	return strings.HasPrefix(r.Header.Get("Content-Type"), "application/json")
}

// Relay sends GitHub's reply to the agent, and closes it. Its addresses of the API get the base by which the agent came,
// since clients follow the URLs in a reply, and write to them.
func (g *GitHub) Relay(w http.ResponseWriter, response *Reply, base string) error {
	defer func() { _ = response.Body.Close() }() // it was only read
	if location, err := response.Location(); err == nil {
		path, withinAPI := strings.CutPrefix(location.String(), g.API+"/")
		response.Header.Set("Location", base+"/"+path)
		if !withinAPI {
			// Clients differ in where they take a token when they follow a redirect, so none is given the chance.
			path = DownloadPrefix + rand.Text()
			g.downloads.Store(path, location.String())
			response.Header.Set("Location", g.Own+path)
		}
	}
	if links := response.Header.Get("Link"); links != "" {
		response.Header.Set("Link", strings.ReplaceAll(links, "<"+g.API+"/", "<"+base+"/"))
	}
	if base == g.API || !response.IsJSON() {
		copyReply(w, response, response.Body)
		return nil
	}
	body, err := response.ReadBody()
	if err != nil {
		return err
	}
	response.Header.Del("Content-Length")
	copyReply(w, response, strings.NewReader(g.apiField.ReplaceAllString(string(body), "${1}"+base+"/")))
	return nil
}

func copyReply(w http.ResponseWriter, response *Reply, body io.Reader) {
	response.Header.Del("Connection")
	maps.Copy(w.Header(), response.Header)
	w.WriteHeader(response.StatusCode)
	if _, err := io.Copy(w, body); err != nil {
		panic(http.ErrAbortHandler) // a reply that broke off must not look whole
	}
}

// Download serves a path under DownloadPrefix.
func (g *GitHub) Download(w http.ResponseWriter, request *http.Request) error {
	address, known := g.downloads.Load(request.URL.Path)
	if !known {
		return &Error{Status: http.StatusNotFound, Message: "Not Found"}
	}
	return g.Fetch(w, request, fmt.Sprint(address))
}

// Fetch reads an address outside the API, without the agent's token.
func (g *GitHub) Fetch(w http.ResponseWriter, request *http.Request, address string) error {
	anonymous, err := http.NewRequestWithContext(request.Context(), http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	for _, name := range []string{"Accept", "Accept-Encoding", "Range", "User-Agent"} {
		if values := request.Header.Values(name); len(values) > 0 {
			anonymous.Header[name] = values
		}
	}
	response, err := (&http.Client{Transport: g.network}).Do(anonymous)
	if err != nil {
		// The error would show the address, whose query may be a signature.
		return &Error{Status: http.StatusBadGateway, Message: anonymous.URL.Host + " can't be reached."}
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	copyReply(w, &Reply{response}, response.Body)
	return nil
}
