#!/bin/sh
set -e
apt-get update
apt-get install -y openjdk-17-jre-headless
