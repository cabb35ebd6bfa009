"""Kerala 9's and Yaniv: call with a low hand, and stay under the limit longest."""
