import Control.Concurrent
import Control.Monad
import Data.Array.IO
import qualified Data.ByteString as B
import System.Environment

deep :: Int -> Int
deep 0 = 0
deep n = deep (n - 1) + 1

fill :: Int -> Int -> IO ()
fill count kept = do
  blocks <- newArray (0, kept) B.empty :: IO (IOArray Int B.ByteString)
  forM_ [1 .. count] $ \i -> writeArray blocks (i `mod` kept) $! B.replicate (1000000 + i) 1

main = do
  act <- getLine
  case act of
    "echo" -> getContents >>= putStr
    "arguments" -> getArgs >>= mapM_ (\word -> putStrLn ("[" ++ word ++ "]"))
    "hog" -> fill 4096 4096
    "hold" -> fill 150 150
    "garbage" -> fill 1000 40
    "deep" -> print (deep 1000000)
    "threads" -> newEmptyMVar >>= \box -> forkIO (putMVar box ()) >> takeMVar box
  putStrLn "done"
