"""Text analysis: the sentence encoder, dependency trees and what can be read from them."""
