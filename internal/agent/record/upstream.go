package record

import (
	"net/http"
	"net/http/httputil"
	"net/url"
)

type upstream struct{ api *url.URL }

func newUpstream(config Config) (*upstream, error) {
	api, err := url.Parse(config.Input.Run.APIURL)
	return &upstream{api: api}, err
}

func (u *upstream) pass(w http.ResponseWriter, request *http.Request) {
	(&httputil.ReverseProxy{Rewrite: func(p *httputil.ProxyRequest) { p.SetURL(u.api) }}).ServeHTTP(w, request)
}
