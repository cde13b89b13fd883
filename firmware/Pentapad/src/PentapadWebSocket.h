// The server's /line WebSocket, as a stream for Pentapad::begin(). It connects by itself, and comes back as the same
// player after a drop. Include it after WiFi.h.
#pragma once

#include <Arduino.h>
#include <stdio.h>
#include <string.h>

class PentapadWebSocket : public Stream {
 public:
  // The texts are not copied. Give "" for the main room, and for a game that needs no invitation.
  void begin(const char *host, uint16_t port, const char *room, const char *invite) {
    host_ = host;
    port_ = port;
    room_ = room;
    invite_ = invite;
  }

  // Call it on every loop(). Returns the line that the server has just said, such as "JOINED Ann", or nullptr.
  const char *update() {
    if (stage_ == Removed || available()) return nullptr;
    if (stage_ == Closed) {
      if (quietMs() >= RetryMs && WiFi.status() == WL_CONNECTED) connect();
    } else if (client_.available()) {
      heardAtMs_ = millis();
      return take(client_.read()) ? heard_ : nullptr;
    } else if (quietMs() >= SilenceMs || !client_.connected()) {
      close();
    }
    return nullptr;
  }

  int available() override { return strlen(forPad_); }
  int peek() override { return *forPad_ ? uint8_t(*forPad_) : -1; }
  int read() override { return *forPad_ ? uint8_t(*forPad_++) : -1; }

  using Print::write;
  size_t write(uint8_t byte) override {
    if (byte != '\n') {
      if (sayingBytes_ < sizeof saying_) saying_[sayingBytes_++] = byte;
      return 1;
    }
    // The first line seats the player, so it must be the hello, which has the name.
    if (stage_ == OwesHello && sayingBytes_ && saying_[0] == 'P') stage_ = Open;
    if (stage_ == Open && sayingBytes_) send(Text, saying_, sayingBytes_);
    sayingBytes_ = 0;
    return 1;
  }

 private:
  enum Stage : uint8_t { Closed, Handshake, OwesHello, Open, Removed };
  enum Kind : uint8_t { Text = 1, Close = 8, Ping = 9, Pong = 10 };
  static const uint16_t RetryMs = 2000;
  static const uint16_t SilenceMs = 5000;  // the server pings more often than this
  static const uint8_t MostSentBytes = 125;  // a longer frame has a longer header

  uint32_t quietMs() const { return millis() - heardAtMs_; }

  void connect() {
    if (!client_.connect(host_, port_)) return close();
#ifndef ARDUINO_ARCH_RENESAS  // an R4's sockets are in its radio chip, and its library offers no such call
    client_.setNoDelay(true);  // or a change waits until the one before it is acknowledged
#endif
    char request[400];
    snprintf(request, sizeof request,
             "GET /line?room=%s&invite=%s&token=%s HTTP/1.1\r\nHost: %s:%u\r\nUpgrade: websocket\r\n"
             "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: cGVudGFwYWQgb24gV2lGaQ==\r\n\r\n",
             room_, invite_, token_, host_, port_);
    client_.write(reinterpret_cast<const uint8_t *>(request), strlen(request));
    stage_ = Handshake;
    heardAtMs_ = millis();
    headBytes_ = bodyBytes_ = 0;
  }

  void close(Stage next = Closed) {
    client_.stop();
    stage_ = next;
    heardAtMs_ = millis();
  }

  void send(Kind kind, const char *body, uint8_t length) {
    uint8_t frame[6 + MostSentBytes] = {uint8_t(128 | kind), uint8_t(128 | length)};  // then a mask of four zeros
    memcpy(frame + 6, body, length);
    if (client_.write(frame, 6 + length) != size_t(6 + length)) close();
  }

  // Each of these takes one byte from the server, and returns whether heard_ now holds a line for people.
  bool take(uint8_t byte) {
    if (stage_ == Handshake) return takeHandshake(byte);
    if (headBytes_ < headLength()) {
      head_[headBytes_++] = byte;
    } else {
      keep(byte);
    }
    if (headBytes_ < headLength() || bodyBytes_ < bodyLength()) return false;
    const uint8_t length = endBody();
    const uint8_t kind = head_[0] & 15;
    if (kind == Ping && length <= MostSentBytes) send(Pong, heard_, length);
    if (kind == Close) close();
    return kind == Text && handleLine();
  }

  bool takeHandshake(uint8_t byte) {
    if (byte != '\n') {
      keep(byte);
      return false;
    }
    endBody();
    if (strncmp(heard_, "HTTP/", 5) == 0 && !strstr(heard_, " 101 ")) {
      close();
      return true;
    }
    if (strcmp(heard_, "\r") == 0) {
      stage_ = OwesHello;
      forPad_ = "?";
    }
    return false;
  }

  bool handleLine() {
    heard_[strcspn(heard_, "\n")] = '\0';
    if (strncmp(heard_, "TOKEN ", 6) == 0) {
      snprintf(token_, sizeof token_, "%.64s", heard_ + 6);
      return false;
    }
    if (strcmp(heard_, "REPLACED") == 0) token_[0] = '\0';
    if (strcmp(heard_, "REMOVED") == 0) close(Removed);
    snprintf(padLine_, sizeof padLine_, "%.8s\n", heard_);
    forPad_ = padLine_;
    return true;
  }

  uint8_t headLength() const { return headBytes_ >= 2 && head_[1] == 126 ? 4 : 2; }
  uint16_t bodyLength() const { return head_[1] == 126 ? head_[2] << 8 | head_[3] : head_[1]; }

  void keep(uint8_t byte) {
    if (bodyBytes_ < sizeof heard_ - 1) heard_[bodyBytes_] = byte;
    bodyBytes_++;
  }

  uint8_t endBody() {
    const uint8_t length = bodyBytes_ < sizeof heard_ ? bodyBytes_ : sizeof heard_ - 1;
    heard_[length] = '\0';
    headBytes_ = bodyBytes_ = 0;
    return length;
  }

  WiFiClient client_;
  const char *host_ = "";
  uint16_t port_ = 0;
  const char *room_ = "";
  const char *invite_ = "";
  char token_[65] = "";
  Stage stage_ = Closed;
  uint32_t heardAtMs_ = -uint32_t(RetryMs);
  uint8_t head_[4] = {};
  uint8_t headBytes_ = 0;
  uint16_t bodyBytes_ = 0;
  char heard_[200] = "";
  char padLine_[10] = "";  // the pad knows only short words, such as SPAWNED
  const char *forPad_ = "";
  char saying_[64];
  uint8_t sayingBytes_ = 0;
};
