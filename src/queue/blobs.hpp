// Bytes of any length, to the server and back in pieces.
#pragma once

#include "queue/jetstream.hpp"
#include "queue/wire.hpp"

namespace bunker::queue {

// The server has lost a piece, or the pieces do not have the digest.
struct Lacking : Fault {
    explicit Lacking(Blob its_blob)
        : Fault("the queue has lost or damaged the data {}", its_blob.digest), blob(std::move(its_blob)) {}
    Blob blob;
};

using Sink = std::function<void(std::string_view)>;
// Gives its bytes, in pieces of any size.
using Source = std::function<void(const Sink&)>;

Blob blob_from(const Source& source);

enum class Upload { if_missing, again };
// Throws a BadRequest if the source no longer gives the blob.
void upload(JetStream& server, const Blob& blob, const Source& source, Upload when, const std::stop_token& stop);
Blob upload(JetStream& server, std::string_view bytes, Upload when, const std::stop_token& stop);
// What the sink got is of no use unless this returns. Throws Lacking.
void download(JetStream& server, const Blob& blob, const Sink& sink, const std::stop_token& stop);

// The most that a message can carry, besides its headers.
Bytes largest_piece(JetStream& server);

}  // namespace bunker::queue
