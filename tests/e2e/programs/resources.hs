import Control.Monad
import Foreign

depth :: Int -> Int
depth 0 = 0
depth n = 1 + depth (n - 1)

hold :: IO ()
hold = mallocBytes 1048576 >>= \block -> fillBytes block 1 1048576

main :: IO ()
main = readLn >>= \mode -> case mode :: Int of
  1 -> print (depth 1000000)
  2 -> replicateM_ 200 hold >> print 200
  _ -> forever hold
