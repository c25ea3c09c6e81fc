FROM golang:1.26 AS build
ENV CGO_ENABLED=0
# An artifact is spooled to /tmp, and an empty image has none.
WORKDIR /image/tmp
WORKDIR /src
COPY go.mod go.sum ./
COPY cmd cmd
COPY internal internal
COPY pkg pkg
RUN ["go", "build", "-trimpath", "-ldflags=-s -w", "-o", "/image/safe-outputs", "./cmd/safe-outputs"]

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /image/ /
# No USER: the runner's command files are writable only by its own user and root.
# No shell: one would drop the inputs whose names hold a dash.
ENTRYPOINT ["/safe-outputs", "action"]
